"""Working something out once for a table, however many times its page is drawn."""

from collections.abc import Callable, Hashable
from contextlib import nullcontext
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from explainer.evaluation.table import PredictionTable
from explainer.ui.work import heavy_work

T = TypeVar("T")

# Tables with more scores than this wait their turn at the processor.
_LIGHT = 2_000_000

# An entry goes when its table does, so this holds no more than the visitors themselves hold.
_known: WeakKeyDictionary[PredictionTable, dict[Hashable, Any]] = WeakKeyDictionary()


def once(table: PredictionTable, work: Callable[..., T], *arguments: Hashable) -> T:
    """`work(table, *arguments)`, whose result must not refer back to the table."""
    known, key = _known.setdefault(table, {}), (work, arguments)
    if key not in known:
        is_heavy = table.scores is not None and table.scores.size > _LIGHT
        with heavy_work("Working through the table") if is_heavy else nullcontext():
            known[key] = work(table, *arguments)
    return known[key]
