"""The tabs under the table."""

from collections.abc import Callable
from functools import partial

from explainer.evaluation.sheet import Sheet
from explainer.ui.accuracy.code import code_view
from explainer.ui.accuracy.confidence import confidence_view
from explainer.ui.accuracy.confusion import confusion_view
from explainer.ui.accuracy.importing import import_view
from explainer.ui.accuracy.relatives import relatives_view
from explainer.ui.accuracy.shown import Shown, row_filter, shown
from explainer.ui.notices import notice
from explainer.ui.state import Held


def accuracy_tabs(state: Held[Sheet]) -> dict[str, Callable[[], object]]:
    def explain(view: Callable[[Shown], None]) -> None:
        if on_screen := shown(state.value):
            view(on_screen)
        else:
            notice("Finish a row above, and this will explain it.")

    views: dict[str, Callable[[Shown], None]] = {
        "Confusions": lambda on_screen: confusion_view(on_screen, row_filter(state)),
        "Why other tools differ": lambda on_screen: relatives_view(on_screen.table),
        "Confidence": confidence_view,
        "Code and downloads": lambda on_screen: code_view(on_screen.table),
    }
    return {"Import": partial(import_view, state)} | {
        name: partial(explain, view) for name, view in views.items()
    }
