"""The pretrained network, for the tests that need its real weights. Import the fixtures by name."""

import pytest

from explainer.downloads.network import download
from explainer.errors import InputError


@pytest.fixture(scope="session")
def network_dir(tmp_path_factory):
    """A data folder that holds the network. Every module gets the same one, so it is downloaded once."""
    folder = tmp_path_factory.getbasetemp() / "network"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EXPLAINER_DATA_DIR", str(folder))
        try:
            download()
        except InputError as error:
            pytest.skip(f"needs the pretrained network: {error}")
    return folder


@pytest.fixture
def network(network_dir, empty_data_dir, monkeypatch):
    monkeypatch.setenv("EXPLAINER_DATA_DIR", str(network_dir))
    return network_dir
