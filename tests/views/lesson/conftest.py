from pathlib import Path

import pytest


@pytest.fixture
def teach(monkeypatch):
    """Makes a file, or the name of a stored one, the lesson that is taught."""
    return lambda name: monkeypatch.setenv("EXPLAINER_LESSON", str(Path(__file__).parent / "stored" / name))
