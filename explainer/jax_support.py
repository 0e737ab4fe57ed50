"""JAX is not made for every machine, so the few things that need it ask first."""

from importlib.util import find_spec

from explainer.errors import InputError


def has_jax() -> bool:
    return find_spec("jax") is not None


def require_jax(what: str, advice: str) -> None:
    if not has_jax():
        raise InputError(
            f"{what} needs JAX, which is not installed (Intel Macs and arm64 Windows have none). {advice}"
        )
