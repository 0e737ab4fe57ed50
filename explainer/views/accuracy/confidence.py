"""Confidence against correctness: the loss of each row, and the reliability diagram."""

import math
from typing import Any

import numpy as np

from explainer.evaluation import checks, metrics
from explainer.evaluation.table import PredictionTable, Scale
from explainer.number_format import fixed, percent
from explainer.views.accuracy.shown import Shown
from explainer.views.accuracy.state import AccuracyState
from explainer.views.common import colours
from explainer.views.common.blocks import Block, chart, columns, heading, notice, prose, tag

_MOST_BARS, _WORST_BARS = 300, 40
_RESULTS = {True: "✓ right", False: "✕ wrong"}


def confidence_tab(_state: AccuracyState, shown: Shown) -> list[Block]:
    if shown.once(_is_independent):
        return [notice("These probabilities do not sum to 1, so they are not shares and have no loss here.")]
    return [columns(loss_blocks(shown), reliability_blocks(shown))]


def loss_blocks(shown: Shown) -> list[Block]:
    title = heading("How badly wrong? The loss (cross-entropy) by row")
    table, mean = shown.table, shown.once(metrics.mean_loss)
    if mean is None or table.losses is None:
        return [
            title,
            notice("The loss needs the true class’s share, and this table has only predicted classes."),
        ]
    losses, worst = table.losses, shown.once(_worst_rows)
    is_cut = len(table) > _MOST_BARS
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
    largest = losses[worst[0]]
    sentence = (
        f"The mean loss is {fixed(mean, 3)}. The largest is {fixed(largest, 3)}, in row "
        f"{shown.number(worst[0]):,}, whose true class has a share of {percent(math.exp(-largest))}."
    )
    return [
        title,
        prose(
            "A row’s loss is −ln(the true class’s share). Accuracy counts every mistake the same; the loss "
            f"charges most for a confident one. The scores are taken as {table.scale}."
        ),
        _tall_chart("accuracy/losses", f"A bar for each row’s loss. {sentence}", {"rows": bars}),
        notice(f"These are the {_WORST_BARS} rows with the largest loss. " if is_cut else None, sentence),
    ]


def reliability_blocks(shown: Shown) -> list[Block]:
    title = heading("Is it right as often as it claims?")
    bins = shown.once(metrics.reliability)
    if not bins:
        return [title, notice("This needs scores, or a confidence column beside the predicted classes.")]
    if len(shown.table) < metrics.RELIABILITY_MIN_ROWS:
        too_few = (
            f"A reliability diagram needs at least {metrics.RELIABILITY_MIN_ROWS} rows, and this table has "
            f"{len(shown.table)}. Try the example “Horses and humans”."
        )
        return [title, notice(too_few)]
    points = [
        {"claimed": each.confidence, "right": each.accuracy, "rows": each.rows}
        | dict(zip(("low", "high"), metrics.wilson_interval(each.correct, each.rows), strict=True))
        for each in bins
    ]
    start = 0.5 if bins[0].low >= 0.5 else 0.0
    diagonal = [{"claimed": end, "right": end} for end in (start, 1.0)]
    words = " ".join(f"Claims {percent(each.confidence)}, right {percent(each.accuracy)}." for each in bins)
    gap = fixed(100 * metrics.calibration_error(bins), 1)
    fullest = max(bins, key=lambda each: each.rows)
    sentence = (
        f"The {fullest.rows:,} rows between {fullest.low:.0%} and {fullest.high:.0%} claim "
        f"{percent(fullest.confidence)} on average, and {percent(fullest.accuracy)} of them are right. "
        f"Over all groups the mean gap, or calibration error, is {gap} points."
    )
    return [
        title,
        prose(
            "Rows are grouped by the predicted class’s share. If shares were probabilities of being right, "
            "the dots would lie on the dashed line. The whiskers are 95% intervals."
        ),
        _tall_chart(
            "accuracy/reliability", f"Reliability diagram. {words}", {"rows": points, "diagonal": diagonal}
        ),
        tag("p", sentence, class_="notice result"),
    ]


def _tall_chart(name: str, description: str, datasets: dict[str, Any]) -> Block:
    return tag("div", chart(name, description, datasets), class_="tall-chart")


def _is_independent(table: PredictionTable) -> bool:
    return (
        table.scores is not None
        and table.scale == Scale.PROBABILITIES
        and not checks.are_shares(table.scores)
    )


def _worst_rows(table: PredictionTable) -> list[int]:
    return np.argsort(-np.asarray(table.losses), kind="stable")[:_WORST_BARS].tolist()


def loss_chart() -> Any:
    import altair as alt

    colour = alt.Color("result:N", title=None).legend(orient="top", aria=False)
    return (
        alt.Chart(alt.NamedData("rows"), width="container", height="container")
        .mark_bar(aria=False)
        .encode(
            alt.X("row:O", sort=None).axis(labelAngle=0, labelOverlap=True, labelSeparation=14, ticks=False),
            alt.Y("height:Q", title="loss").axis(tickCount=5),
            colour.scale(domain=list(_RESULTS.values()), range=[colours.RIGHT, colours.WRONG]),
            tooltip=["row:O", "loss:N", "result:N"],
        )
    )


def reliability_chart() -> Any:
    import altair as alt

    axis = alt.Axis(format="%", tickCount=5)
    claimed = alt.X("claimed:Q", title="the predicted class’s share", axis=axis).scale(zero=False)
    right = alt.Y("right:Q", title="rows that are right", axis=axis).scale(domain=[0, 1])
    diagonal = alt.Chart(alt.NamedData("diagonal")).mark_line(
        color=colours.NEUTRAL, strokeDash=[5, 4], aria=False
    )
    groups = alt.Chart(alt.NamedData("rows")).encode(claimed)
    whiskers = groups.mark_rule(color=colours.NEUTRAL, strokeWidth=2, aria=False).encode(
        y="low:Q", y2="high:Q"
    )
    dots = groups.mark_circle(color=colours.RIGHT, opacity=1, aria=False).encode(
        right,
        alt.Size("rows:Q", legend=None).scale(range=[50, 500]),
        tooltip=[alt.Tooltip("claimed:Q", format=".1%"), alt.Tooltip("right:Q", format=".1%"), "rows:Q"],
    )
    return alt.layer(diagonal.encode(claimed, right), whiskers, dots, width="container", height="container")
