"""How much of a test accuracy is luck, and why the tutorial's printed one is not reproduced."""

from functools import cache
from statistics import median
from typing import Any

import streamlit as st

from explainer.evaluation.metrics import wilson_interval
from explainer.models import shipped
from explainer.ui import colours
from explainer.wording import percent

_PRINTED_CORRECT = 214  # the tutorial prints 83.59%, which is this many of 256
_TITLES = {
    "tutorial": "The tutorial as written",
    "tutorial-200-epochs": "The same, for 200 epochs",
    "steady": "Steady: zero start, full batches",
}


def luck_view() -> None:
    words, chart = st.columns([2, 3], gap="large")
    words.markdown(_explanation())
    with chart:
        st.vega_lite_chart(spec=dict(_chart()), width="stretch")
        st.caption(_chart_in_words())


@cache
def _explanation() -> str:
    about, tutorial = shipped.pixel_model(100).about, shipped.seed_results()["tutorial"]
    correct, count = about["test_correct"], about["test_count"]
    low, high = wilson_interval(correct, count)
    return f"""
**The Objax tutorial prints {percent(_PRINTED_CORRECT / count)}. A fresh run seldom gets there.**
On the real pictures, its recipe has a median of {percent(median(tutorial) / count)} over {len(tutorial)}
seeds, and {sum(result >= _PRINTED_CORRECT for result in tutorial)} of them reach the printed figure.

- **Its start is random,** and after 20 epochs still about 30 times the size of all that is learned.
- **Its last batch holds 3 pictures** and takes a full-size step, so those 3 sway each epoch's result.
- **It prints a loss of 0.24,** far below what 20 epochs reach, even though it divides by 1,280 where there
  are 1,027 pictures. Its printed model had probably trained for longer than its code says.

**{count} test pictures are a small sample.** The steady recipe gets {correct} right:
{percent(correct / count)}, with a 95% interval of {percent(low)} to {percent(high)} for more pictures of the
same kind. Picking the seed that tests best would only pick the luckiest.
"""


@cache
def _chart_in_words() -> str:
    count = shipped.pixel_model(100).about["test_count"]
    ranges = (
        f"{_TITLES[name]}: {percent(min(results) / count)} to {percent(max(results) / count)}."
        for name, results in shipped.seed_results().items()
    )
    return f"Test accuracy on the real pictures, a dot for each seed. {' '.join(ranges)}"


@cache
def _chart() -> dict[str, Any]:
    import altair as alt

    count = shipped.pixel_model(100).about["test_count"]
    rows = [
        {"recipe": _TITLES[name], "accuracy": correct / count, "seed": seed}
        for name, results in shipped.seed_results().items()
        for seed, correct in enumerate(results)
    ]
    accuracy = (
        alt.X("accuracy:Q", title="test accuracy").scale(domain=[0.5, 0.9]).axis(format="%", tickCount=5)
    )
    recipe = alt.Y("recipe:N", title=None, sort=list(_TITLES.values())).axis(
        labelAlign="left", labelPadding=-2, labelOffset=-32, labelLimit=400, labelFontSize=14, minExtent=0
    )
    dots = (
        alt.Chart(alt.InlineData(rows))
        .mark_circle(color=colours.NEUTRAL, size=45, opacity=0.6, aria=False)
        .encode(
            accuracy,
            recipe,
            alt.YOffset("seed:Q").scale(domain=[-130, 130]),  # spreads the dots, under the row's name
            tooltip=[alt.Tooltip("accuracy:Q", format=".1%"), "seed:Q"],
        )
    )
    printed = alt.Chart(alt.InlineData([{"accuracy": _PRINTED_CORRECT / count}])).encode(accuracy)
    line = printed.mark_rule(color=colours.NEUTRAL, strokeDash=[5, 4], strokeWidth=2, aria=False)
    label = printed.mark_text(
        text=f"printed: {percent(_PRINTED_CORRECT / count)}",
        y=-9,
        fontSize=14,
        color=colours.NEUTRAL,
        aria=False,
    )
    return (dots + line + label).properties(height=330, description=_chart_in_words()).to_dict()
