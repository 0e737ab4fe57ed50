"""Reading and writing the parameters of a link. Nothing from an address is used unchecked."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Self
from urllib.parse import parse_qs, urlencode

from explainer.errors import InputError

Parameters = Mapping[str, str | Sequence[str]]
LONGEST_LINK = 7000  # servers refuse addresses of about 8,000 characters


class Link:
    """A link's parameters. Each reader gives the default for a missing one and refuses a damaged one."""

    def __init__(self, parameters: Parameters) -> None:
        self.parameters = {
            name: [values] if isinstance(values, str) else list(values) for name, values in parameters.items()
        }
        self.unread = set(self.parameters)

    @classmethod
    def parse(cls, query: str) -> Self:
        return cls(parse_qs(query.removeprefix("?"), keep_blank_values=True))

    def __contains__(self, name: str) -> bool:
        return bool(self.parameters.get(name))

    def texts(self, name: str) -> list[str]:
        """Every value of a repeated parameter."""
        self.unread.discard(name)
        return self.parameters.get(name, [])

    def text(self, name: str, default: str = "") -> str:
        return (self.texts(name) or [default])[-1]

    def choice(self, name: str, choices: Collection[str], default: str) -> str:
        """One of the choices, in any letter case."""
        if name not in self:
            return default
        for choice in choices:
            if choice.casefold() == self.text(name).strip().casefold():
                return choice
        raise self.refusal(name, f"one of {', '.join(choices)}")

    def choices(self, name: str, choices: Collection[str]) -> frozenset[str]:
        """Any number of the choices, with commas between them."""
        chosen = frozenset(filter(None, self.text(name).casefold().replace(" ", "").split(",")))
        if not chosen <= set(choices):
            raise self.refusal(name, f"some of {', '.join(choices)}, with commas between them")
        return chosen

    def flag(self, name: str, default: bool = False) -> bool:
        return self.choice(name, ("0", "1"), str(int(default))) == "1"

    def number(self, name: str, default: float, low: float = -math.inf, high: float = math.inf) -> float:
        if name not in self:
            return default
        value = _to_float(self.text(name))
        if not (math.isfinite(value) and low <= value <= high):
            bounds = "" if math.isinf(low) and math.isinf(high) else f" from {low:g} to {high:g}"
            raise self.refusal(name, f"a number{bounds}")
        return value

    def integer(self, name: str, default: int, low: int, high: int) -> int:
        value = _to_float(self.text(name, str(default)))
        if not (value.is_integer() and low <= value <= high):
            raise self.refusal(name, f"a whole number from {low} to {high}")
        return int(value)

    def numbers(self, name: str) -> tuple[float, ...]:
        """Numbers with commas between them. They may be infinite, but are never NaN."""
        if name not in self:
            return ()
        values = tuple(_to_float(part) for part in self.text(name).split(","))
        if any(math.isnan(value) for value in values):
            raise self.refusal(name, "numbers with commas between them")
        return values

    def refusal(self, name: str, expected: str) -> InputError:
        given = self.text(name)
        shown = given if len(given) <= 60 else given[:60] + "…"
        return InputError(f"“{name}” should be {expected}, not “{shown}”.")


def number_text(value: float) -> str:
    """The shortest text that reads back as exactly this number."""
    return repr(float(value)).removesuffix(".0").replace("e+", "e")


def numbers_text(values: Iterable[float]) -> str:
    return ",".join(map(number_text, values))


def without_empty(**values: str | int | tuple[str, ...] | None) -> dict[str, str | tuple[str, ...]]:
    """Parameters for a link, without those that are empty, zero, False or None.

    >>> without_empty(side=5, mirror=True, right=0, model="")
    {'side': '5', 'mirror': '1'}
    """
    return {name: str(int(each)) if isinstance(each, int) else each for name, each in values.items() if each}


def query_of(parameters: Parameters) -> str:
    return urlencode(parameters, doseq=True, safe=",:")


def href(page: str, parameters: Parameters) -> str:
    """A relative link to a page: "" for Scores, else its name, such as "pictures"."""
    query = query_of(parameters)
    return f"./{page}?{query}" if query else f"./{page}"


def _to_float(text: str) -> float:
    try:
        return float(text.replace("−", "-"))
    except ValueError:
        return math.nan
