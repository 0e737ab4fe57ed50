"""Where other people can reach the server, found without contacting anyone."""

import ipaddress
import socket

EVERY_INTERFACE = ("", "0.0.0.0", "::")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def room_hosts(host: str) -> list[str]:
    """The addresses at which other machines reach a server that listens on `host`, likeliest first."""
    if is_loopback(host):
        return []
    if host not in EVERY_INTERFACE:
        return [host]
    import psutil

    running = {name for name, status in psutil.net_if_stats().items() if status.isup}
    addresses = [
        ipaddress.ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == socket.AF_INET
    ]
    usable = [str(address) for address in addresses if not (address.is_loopback or address.is_link_local)]
    # Container and virtual-machine bridges usually sit in 172.x, and a room cannot reach those.
    return sorted(usable, key=lambda address: address.startswith("172."))


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
