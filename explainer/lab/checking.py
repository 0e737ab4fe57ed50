"""Checking a student's function. A mistake is named when a function that makes it gives the same numbers."""

import copy
import inspect
import textwrap
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

Function = Callable[..., Any]
Arguments = Mapping[str, Any]


class NotYet(Exception):
    """It stops Run All at the first exercise that is not done."""

    def _render_traceback_(self) -> list[str]:  # IPython shows this in place of our traceback
        reply, *evidence = str(self).splitlines()
        return [*textwrap.wrap(reply, width=90), *evidence]  # Jupyter would break it inside a word


@dataclass(frozen=True)
class Exercise:
    right: Function
    # The plainest first, so that a student meets one mistake at a time.
    cases: Sequence[Arguments]
    # Each reply, and the wrong functions that earn it.
    mistakes: Mapping[str, Sequence[Function]]
    praise: str
    hint: str  # for a mistake that is not among them
    returns: tuple[str, ...] = ("the result",)  # with several names, the function returns a tuple
    # Runs the function on a case, if more is wanted of it than a plain call.
    call: Function = field(default=lambda function, *arguments: function(*arguments))

    def check(self, function: Function) -> None:
        for number, case in enumerate(self.cases):
            given = self._attempt(function, case)
            for part, wanted in enumerate(self._results(self.right, case)):
                if not _is_same(given[part], wanted):
                    reply = self._reply(function, self.cases[: number + 1], part)
                    raise _not_yet(function, reply, self._evidence(case, part, given[part], wanted))

    def _attempt(self, function: Function, case: Arguments) -> list[NDArray[np.float64]]:
        arguments = copy.deepcopy(dict(case))
        try:
            inspect.signature(function).bind(*arguments.values())
        except TypeError:
            raise _not_yet(function, f"It should take ({', '.join(case)}), in that order.") from None
        try:
            with np.errstate(all="ignore"):
                result = self.call(function, *arguments.values())
        except NotYet:
            raise
        except Exception as error:
            reply = f"It stops with an error when it is given {_shapes(case)}."
            raise _not_yet(function, reply, _where_it_stopped(function, error)) from error
        if result is None or result is ...:
            raise _not_yet(function, "It returns nothing. Write your code, and end it with a return line.")
        for name, argument in arguments.items():
            if not np.array_equal(argument, case[name]):
                raise _not_yet(
                    function,
                    f"It changes the array “{name}” that it was given, so its caller's numbers change too. "
                    "With arrays, a += b changes a itself, and a = a + b makes a new one.",
                )
        try:
            return self._parts(result)
        except (TypeError, ValueError):
            wanted = "numbers" if len(self.returns) == 1 else " and ".join(self.returns)
            raise _not_yet(function, f"It should return {wanted}, not {result!r:.80}.") from None

    def _results(self, function: Function, case: Arguments) -> list[NDArray[np.float64]]:
        with np.errstate(all="ignore"):
            return self._parts(self.call(function, *copy.deepcopy(list(case.values()))))

    def _parts(self, result: Any) -> list[NDArray[np.float64]]:
        if len(self.returns) == 1:
            result = (result,)
        if not isinstance(result, tuple | list) or len(result) != len(self.returns):
            raise TypeError
        return [np.asarray(part, dtype=np.float64) for part in result]

    def _reply(self, function: Function, cases: Sequence[Arguments], part: int) -> str:
        given = [self._results(function, case)[part] for case in cases]
        for reply, mistaken in self.mistakes.items():
            if any(self._gives(wrong, cases, part, given) for wrong in mistaken):
                return reply
        wanted = self._results(self.right, cases[-1])[part]
        if given[-1].shape != wanted.shape:
            return f"{self.returns[part].capitalize()} should be {_shape(wanted)}, not {_shape(given[-1])}."
        return self.hint

    def _gives(self, wrong: Function, cases: Sequence[Arguments], part: int, given: Sequence[Any]) -> bool:
        try:
            results = [self._results(wrong, case)[part] for case in cases]
        except (ValueError, IndexError):  # that mistake would have stopped at these shapes
            return False
        return all(map(_is_same, given, results))

    def _evidence(self, case: Arguments, part: int, given: Any, wanted: Any) -> str:
        name = self.returns[part]
        lines = {**case, f"{name} from your code": given, f"{name} that we expected": wanted}
        return "\n".join(_written(f"{label}: ", value) for label, value in lines.items())


def _not_yet(function: Function, reply: str, evidence: str = "") -> NotYet:
    return NotYet(f"✕ {function.__name__} is not right yet. {reply}\n\n{evidence}".strip())


def _where_it_stopped(function: Function, error: Exception) -> str:
    """The student's own line, without the frames of the check around it."""
    frames = [each for each in traceback.extract_tb(error.__traceback__) if each.name == function.__name__]
    return "".join(
        [
            *(f"line {each.lineno}: {each.line}\n" for each in frames[-1:]),
            *traceback.format_exception_only(error),
        ]
    )


def _is_same(given: NDArray[np.float64], wanted: NDArray[np.float64]) -> bool:
    """Close enough that float32 passes."""
    return given.shape == wanted.shape and np.allclose(given, wanted, rtol=1e-4, atol=1e-5, equal_nan=True)


def _shape(value: Any) -> str:
    return f"an array of shape {np.shape(value)}" if np.ndim(value) else "one number"


def _shapes(case: Arguments) -> str:
    return ", ".join(f"{name} as {_shape(value)}" for name, value in case.items())


def _written(label: str, value: Any) -> str:
    numbers = np.array2string(np.asarray(value), precision=3, suppress_small=True, prefix=label)
    return label + numbers
