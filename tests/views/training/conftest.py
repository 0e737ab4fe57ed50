import shutil

import numpy as np
import pytest

from explainer.paths import PACKAGE
from tests.views.test_twins import in_javascript


@pytest.fixture
def script(tmp_path):
    shutil.copytree(PACKAGE / "views" / "training", tmp_path / "training")
    return lambda module, function, calls: in_javascript(f"../training/{module}", function, calls, tmp_path)


@pytest.fixture
def chance():
    return np.random.default_rng(0)
