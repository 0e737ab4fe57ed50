"""`explainer`: serve the app."""

import argparse
import errno
import os
import socket
from pathlib import Path

from explainer.errors import InputError
from explainer.paths import APP_FOLDER
from explainer.room_addresses import EVERY_INTERFACE, is_loopback, origin, room_hosts


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8501, metavar="N", help="default: 8501")
    parser.add_argument(
        "--host", default="127.0.0.1", metavar="H", help="0.0.0.0 serves a room (default: this machine only)"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--lesson", type=Path, metavar="FILE", help="use your own lesson file")


def run(arguments: argparse.Namespace) -> None:
    host, port = arguments.host, arguments.port
    use_lesson(arguments.lesson)
    _check_address_is_free(host, port)
    print(welcome(host, port), flush=True)

    from explainer.ui.streamlit_internals import run_app

    options = {
        "server.address": host,
        "server.port": port,
        "browser.serverAddress": _own_host(host),
        # Streamlit's own welcome asks outside hosts for this machine's address.
        "logger.hideWelcomeMessage": True,
        "logger.level": "warning",
    }
    if arguments.no_browser:
        options["server.headless"] = True
    flags = [f"--{name}={value}" for name, value in options.items()]
    if "STREAMLIT_SERVER_ALLOWED_HOSTS" not in os.environ:
        # A room may know this machine by any name. On loopback, another name means a foreign page.
        names = {host, "127.0.0.1", "localhost", "::1"} if is_loopback(host) else {"*"}
        flags += [f"--server.allowedHosts={name}" for name in names]
    run_app(APP_FOLDER / "app.py", flags)


def use_lesson(file: Path | None) -> None:
    if file:
        from explainer.views.lesson.loading import read_lesson

        read_lesson(file)  # a mistake should stop the command, not the lecture
        os.environ["EXPLAINER_LESSON"] = str(file.resolve())


def welcome(host: str, port: int) -> str:
    lines = [f"Logits to Labels is at {origin(_own_host(host), port)}  (Ctrl+C stops it)"]
    if is_loopback(host):
        lines.append("Only this machine can connect. To serve a room, add --host 0.0.0.0")
    else:
        lines.append("Anyone who can reach this machine over the network can now connect, with no password.")
        lines += [f"Students can open {origin(address, port)}" for address in room_hosts(host)]
    return "\n".join(lines)


def _own_host(host: str) -> str:
    return "127.0.0.1" if host in EVERY_INTERFACE else host


def _check_address_is_free(host: str, port: int) -> None:
    if not 1 <= port <= 65535:
        raise InputError(f"--port should be from 1 to 65535, not {port}.")
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(
                f"Port {port} is in use. Stop what uses it, or choose another with --port."
            ) from None
        raise InputError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Check --host and --port."
        ) from None
