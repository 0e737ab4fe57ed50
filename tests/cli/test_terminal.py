import os
import signal
import subprocess
import sys

import pytest

from explainer.cli import main
from explainer.cli.terminal import expand_wildcards, progress_lines
from explainer.models.files import load_model
from explainer.pictures.sketches import draw_sketch
from tests.picture_files import encoded

EXPLAINER = [sys.executable, "-m", "explainer"]
TRAIN = [*EXPLAINER, "train", "--sketches", "--side", "5"]
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


def test_progress_prints_each_tenth_and_each_new_step(capsys):
    show = progress_lines()
    for fraction, doing in [(0, "Fetching"), (0.05, "Fetching"), (0.12, "Fetching"), (0.13, "Unpacking")]:
        show(fraction, doing)
    assert capsys.readouterr().out.splitlines() == ["  0%  Fetching", " 12%  Fetching", " 13%  Unpacking"]


def test_escapes_in_a_name_are_spelled_out(tmp_path, capsys):
    file = tmp_path / "a\x1b[2J\r\x9b.png"
    file.write_bytes(encoded(draw_sketch("horse", 0)))
    assert main(["classify", str(file)]) == 0
    assert main(["classify", "horse.png", "--model", str(file)]) == 2
    for printed in capsys.readouterr():
        assert r"a\x1b[2J\x0d\x9b.png" in printed


def test_a_name_that_the_encoding_lacks_is_spelled_out(tmp_path):
    (tmp_path / "馬.png").write_bytes(encoded(draw_sketch("horse", 0)))
    command = [*EXPLAINER, "classify", tmp_path / "馬.png"]
    done = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, **PIPES)
    assert done.returncode == 0 and r"\u99ac.png: " in done.stdout


def test_wildcards_are_expanded_and_other_names_left_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.jpg", "a.jpg", "[1] c.png"):
        (tmp_path / name).touch()
    assert expand_wildcards(["*.jpg", "[1]*", "*.gif", "d"]) == ["a.jpg", "b.jpg", "[1] c.png", "*.gif", "d"]


@pytest.mark.parametrize("saves", [False, True])
def test_a_closed_pipe_is_quiet_and_costs_no_model(saves, tmp_path):
    out = ["--out", tmp_path / "model"] if saves else []
    with subprocess.Popen([*TRAIN, "--engine", "fast", *out], **PIPES) as run:
        run.stdout.close()
        assert run.stderr.read() == ""
    assert run.returncode == (0 if saves else 141)
    assert not saves or load_model(tmp_path / "model").side == 5


def test_ctrl_c_stops_training_even_while_jax_loads():
    with subprocess.Popen(
        [*TRAIN, "--epochs", "10000"], env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}, **PIPES
    ) as run:
        next(line for line in run.stderr if "jaxlib" in line)
        run.send_signal(signal.SIGINT)
        _, errors = run.communicate()
    assert run.returncode == 130 and "Interrupted" in errors and "Traceback" not in errors
