"""The quantities that can be read off the table."""

from functools import partial

from explainer.errors import InputError
from explainer.evaluation import metrics
from explainer.views.accuracy.state import AccuracyState
from explainer.views.common.quantities import Quantities, a_count, a_number, a_share, a_text


def quantities(state: AccuracyState) -> Quantities:
    draft = state.draft
    if draft is None:
        raise InputError("a lesson shows an editable table, so use a small example or rows of your own.")
    table, by_class = draft.table, draft.accuracy_by_class
    return {
        "rows": a_count(lambda: len(draft.counted)),
        "truth": a_text(lambda: ",".join(str(draft.rows[row].truth) for row in draft.counted)),
        "accuracy": a_share(lambda: draft.accuracy),
        "loss": a_number(lambda: draft.mean_loss),
        "baseline": a_share(lambda: table and metrics.commonest_class(table).rows / len(table)),
        **{f"accuracy_{at}": a_share(partial(by_class.get, name)) for at, name in enumerate(by_class)},
    }
