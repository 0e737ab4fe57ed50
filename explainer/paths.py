"""Where the app's own files are, and where downloads go."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries app.py, pages/ and assets/ inside the package; a checkout keeps them beside it.
SITE = _PACKAGE / "site" if (_PACKAGE / "site").is_dir() else _PACKAGE.parent
ASSETS = SITE / "assets"


def data_dir() -> Path:
    """The folder for downloads and caches. It may not exist yet."""
    chosen = os.environ.get("EXPLAINER_DATA_DIR")
    return Path(chosen).expanduser() if chosen else platformdirs.user_cache_path("logits-to-labels")
