import socket
import tomllib
from types import SimpleNamespace

import psutil
import pytest

from explainer.cli import main
from explainer.cli.serve import welcome
from explainer.paths import APP_FOLDER
from explainer.room_addresses import room_hosts
from tests.browser.driving import Server


@pytest.fixture
def interfaces(monkeypatch):
    addresses = {"lo": "127.0.0.1", "bridge": "172.17.0.1", "wifi": "192.0.2.7", "unplugged": "192.0.2.9"}
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET, address=each)] for name, each in addresses.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(
        psutil,
        "net_if_stats",
        lambda: {name: SimpleNamespace(isup=name != "unplugged") for name in addresses},
    )
    monkeypatch.setattr(socket, "socket", None)  # finding the address must contact no one


def test_a_room_is_told_the_address_of_a_working_interface(interfaces):
    assert room_hosts("0.0.0.0") == ["192.0.2.7", "172.17.0.1"]
    assert room_hosts("127.0.0.1") == []
    assert "Students can open http://192.0.2.7:8501" in welcome("0.0.0.0", 8501)
    assert "Anyone who can reach this machine" in welcome("0.0.0.0", 8501)
    assert "Only this machine" in welcome("127.0.0.1", 8501)


def test_by_default_it_listens_on_loopback_only(tmp_path):
    with Server(tmp_path) as server:
        listening = [
            each for each in psutil.Process(server.process.pid).net_connections() if each.status == "LISTEN"
        ]
    assert [each.laddr.ip for each in listening] == ["127.0.0.1"]


def test_plain_streamlit_run_gets_the_same_safe_defaults():
    config = tomllib.loads((APP_FOLDER / ".streamlit" / "config.toml").read_text())
    assert (config["server"]["address"], config["server"]["showEmailPrompt"]) == ("127.0.0.1", False)
    assert (config["browser"]["gatherUsageStats"], config["client"]["showErrorDetails"]) == (False, "none")
    assert set(config["server"]["allowedHosts"]) == {"127.0.0.1", "localhost", "::1"}


def test_a_port_in_use_is_one_clear_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["--port", str(port)]) == 2
    assert (
        capsys.readouterr().err
        == f"Port {port} is in use. Stop what uses it, or choose another with --port.\n"
    )


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--port", "70000"], "1 to 65535"),
        (["--lesson", "absent.toml"], "absent.toml: it cannot be read"),
        (["trian"], "--help"),
    ],
)
def test_bad_arguments_are_one_line(capsys, words, cause):
    assert main(words) == 2
    complaint = capsys.readouterr().err
    assert cause in complaint and complaint.count("\n") == 1
