from explainer.downloads import network
from explainer.errors import InputError
from explainer.progress import no_progress
from explainer.site.cache import Cache
from explainer.site.network import network_files
from tests.site.serving import data_folder


def refuse(progress):
    raise InputError("Its server cannot be reached.")


def test_with_no_network_to_copy_one_line_says_so(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(network, "download", refuse)
    assert network_files(tmp_path, Cache(tmp_path / "cache"), no_progress) == {}
    assert (
        capsys.readouterr().err == "This site will have no learned features. Its server cannot be reached.\n"
    )


def test_a_rebuild_fetches_nothing_and_publishes_the_same_files_with_their_licences(
    built_site, tmp_path, monkeypatch
):
    monkeypatch.setattr(network, "download", refuse)
    files = network_files(tmp_path, Cache(data_folder(built_site) / "site-cache"), no_progress)
    (published,) = built_site.glob("*/resnet18.bin")
    assert files == {path.name: path.read_bytes() for path in published.parent.iterdir()}
    licences = (built_site / "licences.txt").read_text("utf-8")
    assert all(words in licences for words in ("Ross Wightman", "Apache License", "Microsoft Corporation"))
