import os
from pathlib import Path

import pytest
from filelock import FileLock
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

TESTS = Path(__file__).parent


@pytest.fixture(scope="session")
def cases():
    """Inputs with answers from independent libraries."""
    return TESTS / "cases"


@pytest.fixture(scope="session")
def shared_data():
    """Other people's data, which is read in place and never copied into the project."""
    folder = TESTS.parent.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs the reference data in ../shared/data")
    return folder


@pytest.fixture(autouse=True)
def empty_data_dir(tmp_path, monkeypatch):
    """No test sees or touches the user's real downloads."""
    folder = tmp_path / "data-dir"
    monkeypatch.setenv("EXPLAINER_DATA_DIR", str(folder))
    return folder


@pytest.fixture(scope="session")
def run_folder(tmp_path_factory, worker_id):
    """A folder that parallel workers share."""
    base = tmp_path_factory.getbasetemp()
    return base if worker_id == "master" else base.parent


@pytest.fixture(scope="session")
def real_data_dir(shared_data, run_folder):
    """A data folder into which Horses or Humans has been imported."""
    from explainer.cli import main

    folder = run_folder / "real-data"
    with FileLock(run_folder / "real-data.lock"), pytest.MonkeyPatch.context() as patch:
        patch.setenv("EXPLAINER_DATA_DIR", str(folder))
        if not folder.exists():
            assert main(["dataset", "--from", str(shared_data / "horses-or-humans")]) == 0
    return folder


@pytest.fixture(scope="session")
def built_site(run_folder):
    """The static site, written by the installed package. Parallel workers share one build."""
    from tests.site.serving import install_and_build

    return install_and_build(run_folder / "site")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("EXPLAINER_FORBID_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"Skipping is not allowed here: {report.longrepr[2]}"
    return report
