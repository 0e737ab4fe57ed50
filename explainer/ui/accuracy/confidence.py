"""Confidence against correctness: the loss of each row, and the reliability diagram."""

import math
from functools import cache
from html import escape
from typing import Any

import numpy as np
import streamlit as st

from explainer.evaluation import metrics
from explainer.evaluation.table import PredictionTable
from explainer.ui import colours
from explainer.ui.accuracy.memo import once
from explainer.ui.accuracy.shown import Shown
from explainer.ui.notices import notice, prose
from explainer.wording import fixed, percent

_MOST_BARS, _WORST_BARS = 300, 40
_RESULTS = {True: "✓ right", False: "✕ wrong"}
_HEIGHT, _LARGE_HEIGHT = 320, 420
_DATA = "rows"


def confidence_view(shown: Shown) -> None:
    losses, reliability = st.columns(2, gap="large")
    with losses:
        _losses_view(shown)
    with reliability:
        reliability_view(shown.table)


def reliability_view(table: PredictionTable, *, large: bool = False) -> None:
    st.markdown("**Is it right as often as it claims?**")
    bins = once(table, metrics.reliability)
    if not bins:
        notice("This needs scores, or a confidence column beside the predicted labels.")
        return
    if len(table) < metrics.RELIABILITY_MIN_ROWS:
        notice(
            f"A reliability diagram needs at least {metrics.RELIABILITY_MIN_ROWS} rows, and this table has "
            f"{len(table)}. Try the example “Horses and humans”."
        )
        return
    prose(
        "Rows are grouped by the winner’s share. If shares were probabilities of being right, the dots "
        "would lie on the dashed line. The whiskers are 95% intervals."
    )
    points = [
        {"claimed": each.confidence, "right": each.accuracy, "rows": each.rows}
        | dict(zip(("low", "high"), metrics.wilson_interval(each.correct, each.rows), strict=True))
        for each in bins
    ]
    words = " ".join(f"Claims {percent(each.confidence)}, right {percent(each.accuracy)}." for each in bins)
    spec = _reliability_chart(0.5 if bins[0].low >= 0.5 else 0.0, large)
    _draw(spec, points, f"Reliability diagram. {words}")
    fullest = max(bins, key=lambda each: each.rows)
    sentence = (
        f"The {fullest.rows:,} rows between {fullest.low:.0%} and {fullest.high:.0%} claim "
        f"{percent(fullest.confidence)} on average, and {percent(fullest.accuracy)} of them are right. "
        f"Over all groups the mean gap is {fixed(100 * metrics.calibration_error(bins), 1)} points."
    )
    st.html(f'<p class="notice result">{escape(sentence)}</p>')


def _losses_view(shown: Shown) -> None:
    st.markdown("**How badly wrong? The cross-entropy loss by row**")
    table = shown.table
    mean = once(table, metrics.mean_loss)
    if mean is None:
        notice("The loss needs the true class’s score, and this table has only predicted labels.")
        return
    losses, worst = once(table, _worst_rows)
    is_cut = len(table) > _MOST_BARS
    prose(
        "A row’s loss is −ln(the true class’s share). Accuracy counts every mistake the same; the loss "
        f"charges most for a confident one. The scores are taken as {table.scale}."
    )
    rows = worst if is_cut else range(len(table))
    top = max((losses[row] for row in rows if math.isfinite(losses[row])), default=0) or 1.0
    bars = [
        {
            "row": shown.number(row),
            "height": float(min(losses[row], 1.1 * top)),  # an infinite loss stands just above the rest
            "loss": fixed(losses[row], 3),
            "result": _RESULTS[bool(table.right[row])],
        }
        for row in rows
    ]
    largest = worst[0]
    sentence = (
        f"The mean loss is {fixed(mean, 3)}. The largest is {fixed(losses[largest], 3)}, in row "
        f"{shown.number(largest):,}, whose true class has a share of {percent(math.exp(-losses[largest]))}."
    )
    title = f"the {_WORST_BARS} rows with the largest loss" if is_cut else "row"
    _draw(_loss_chart(title), bars, f"A bar for each row’s loss. {sentence}")
    notice(sentence)


def _worst_rows(table: PredictionTable) -> tuple[Any, list[int]]:
    losses = np.asarray(table.losses)
    return losses, np.argsort(-losses, kind="stable")[:_WORST_BARS].tolist()


def _draw(spec: dict[str, Any], rows: list[dict[str, Any]], words: str) -> None:
    # Altair takes tens of milliseconds to build a chart, so each is built once and given its rows here.
    st.vega_lite_chart(
        spec=spec | {"datasets": spec.get("datasets", {}) | {_DATA: rows}}, width="stretch", alt=words
    )


@cache
def _loss_chart(title: str) -> dict[str, Any]:
    import altair as alt

    colour = alt.Color("result:N", title=None).legend(orient="top", labelFontSize=14, aria=False)
    bars = (
        alt.Chart(alt.NamedData(_DATA))
        .mark_bar(aria=False)
        .encode(
            alt.X("row:O", title=title, sort=None).axis(
                labelAngle=0, labelOverlap=True, labelSeparation=14, ticks=False
            ),
            alt.Y("height:Q", title="loss").axis(tickCount=5),
            colour.scale(domain=list(_RESULTS.values()), range=[colours.RIGHT, colours.WRONG]),
            tooltip=["row:O", "loss:N", "result:N"],
        )
    )
    return bars.properties(height=_HEIGHT).to_dict()


@cache
def _reliability_chart(start: float, large: bool) -> dict[str, Any]:
    import altair as alt

    claimed = (
        alt.X("claimed:Q", title="the winner’s share").scale(domain=[start, 1]).axis(format="%", tickCount=5)
    )
    right = alt.Y("right:Q", title="rows that are right").scale(domain=[0, 1]).axis(format="%", tickCount=5)
    ends = alt.InlineData([{"claimed": end, "right": end} for end in (start, 1)])
    diagonal = alt.Chart(ends).mark_line(color=colours.NEUTRAL, strokeDash=[5, 4], aria=False)
    groups = alt.Chart().encode(claimed)
    whiskers = groups.mark_rule(color=colours.NEUTRAL, strokeWidth=2, aria=False).encode(
        y="low:Q", y2="high:Q"
    )
    dots = groups.mark_circle(color=colours.RIGHT, opacity=1, aria=False).encode(
        right,
        alt.Size("rows:Q", legend=None).scale(range=[50, 500]),
        tooltip=[alt.Tooltip("claimed:Q", format=".1%"), alt.Tooltip("right:Q", format=".1%"), "rows:Q"],
    )
    chart = alt.layer(diagonal.encode(claimed, right), whiskers, dots, data=alt.NamedData(_DATA))
    if large:
        chart = chart.configure_axis(labelFontSize=18, titleFontSize=18)
    return chart.properties(height=_LARGE_HEIGHT if large else _HEIGHT).to_dict()
