import pytest

from explainer.cli import main
from explainer.downloads import dataset
from explainer.pictures.sets import default_set_name


def test_with_the_data_set_there_nothing_is_downloaded(real_data_dir, monkeypatch, capsys):
    monkeypatch.setenv("EXPLAINER_DATA_DIR", str(real_data_dir))
    monkeypatch.setattr(dataset, "fetch_zips", lambda *arguments: pytest.fail("tried to download"))
    assert main(["dataset"]) == 0
    out, err = capsys.readouterr()
    assert "Laurence Moroney (2019): 1,027 training and 256 test pictures" in out and err == ""


@pytest.mark.parametrize("words", [["--from", "a.zip", "b.zip"], ["--from", "a.zip", "--from", "b.zip"]])
def test_a_missing_zip_is_named_in_one_line(words, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["dataset", *words]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "Cannot read a.zip" in line


def test_half_of_the_data_set_is_refused(shared_data, capsys):
    assert main(["dataset", "--from", str(shared_data / "horses-or-humans" / "train")]) == 2
    assert "test split needs 128 horses and 128 humans" in capsys.readouterr().err
    assert default_set_name() == "sketches"
