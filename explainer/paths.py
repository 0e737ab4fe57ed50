"""Where the app's own files are, and where downloads go."""

import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent

# A wheel carries app.py, pages/ and assets/ inside the package; a checkout keeps them beside it.
APP_FOLDER = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent
ASSETS = APP_FOLDER / "assets"


def data_dir() -> Path:
    """The folder for downloads and caches. It may not exist yet."""
    if chosen := os.environ.get("EXPLAINER_DATA_DIR"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_cache_path("logits-to-labels")
