import shutil

from explainer import features
from explainer.cli import main
from explainer.pictures.sets import default_set_name
from tests.network import network_dir  # noqa: F401


def test_one_command_makes_everything_ready(real_data_dir, network_dir, empty_data_dir, capsys):  # noqa: F811
    shutil.copytree(real_data_dir, empty_data_dir)
    assert main(["offline", "--network-from", str(network_dir)]) == 0
    assert "ready to run offline" in capsys.readouterr().out
    assert default_set_name() == "real" and features.is_available()


def test_a_part_that_fails_is_named_and_the_other_still_arrives(network_dir, tmp_path, capsys):  # noqa: F811
    assert (
        main(["offline", "--dataset-from", str(tmp_path / "absent"), "--network-from", str(network_dir)]) == 2
    )
    printed = capsys.readouterr()
    assert "ready to run offline" not in printed.out
    assert "Horses or Humans:" in printed.err and printed.err.count("\n") == 1
    assert features.is_available()
