"""The Objax tutorial that this model comes from: its recipe, and why its printed accuracy seldom returns."""

from statistics import median
from typing import Any

from explainer.evaluation.metrics import wilson_interval
from explainer.models import shipped
from explainer.models.recipe import MAX_SEED
from explainer.number_format import percent
from explainer.views.common import blocks, colours
from explainer.views.common.blocks import Block, tag
from explainer.views.training.settings import preset_of
from explainer.views.training.state import RunState

_PRINTED_ACCURACY = 214 / 256  # the tutorial prints 83.59%
_TITLES = {
    "tutorial": "The tutorial as written",
    "tutorial-200-epochs": "The same, for 200 epochs",
    "steady": "Steady: zero start, full batches",
}


def tutorial_tab(state: RunState, is_on_show: bool) -> list[Block]:
    about = shipped.pixel_model(100).about
    correct, count = about["test_correct"], about["test_count"]
    accuracies = {name: [n / count for n in results] for name, results in shipped.seed_results().items()}
    rows = [
        {"recipe": _TITLES[name], "accuracy": accuracy, "seed": seed}
        for name, results in accuracies.items()
        for seed, accuracy in enumerate(results)
    ]
    ranges = (f"{_TITLES[name]}: {percent(min(a))} to {percent(max(a))}." for name, a in accuracies.items())
    summary = f"Test accuracy on the real pictures, a dot for each seed. {' '.join(ranges)}"
    chart = blocks.chart("training/seeds", summary, {"rows": rows})
    words = [*_about_the_tutorial(accuracies["tutorial"]), _about_the_sample(correct, count)]
    return [
        *_trying_it(state, is_on_show),
        blocks.columns(words, [chart, tag("p", summary, class_="caption")]),
    ]


def _trying_it(state: RunState, is_on_show: bool) -> list[Block]:
    def setting(text: str, name: str, value: object, chosen: bool | None = None) -> Block:
        return blocks.button(text, {"do": "setting", "name": name, "value": str(value)}, chosen=chosen)

    recipe, is_a_run = state.recipe, is_on_show and not state.chosen_file
    as_written = setting(
        "Run the tutorial as written", "preset", "tutorial", is_a_run and preset_of(recipe) == "tutorial"
    )
    if not is_a_run:
        return [blocks.row(as_written)]
    keeps, last = recipe.keep_short_batch, state.run().scores[-1]
    controls = blocks.row(
        as_written,
        setting("Try the next seed", "seed", (recipe.seed + 1) % (MAX_SEED + 1)),
        setting("Keep the short last batch", "short", int(not keeps), keeps),
    )
    outcome = (
        f"With seed {recipe.seed}, the run above ends with {percent(last.test_accuracy)} of the test "
        f"{state.picture_noun} right."
    )
    return [controls, tag("p", outcome, class_="notice", aria_live="polite")]


def _about_the_tutorial(accuracies: list[float]) -> list[Block]:
    reached = sum(accuracy >= _PRINTED_ACCURACY for accuracy in accuracies)
    reasons = {
        "Its start is random,": " and after 20 epochs still about 30 times the size of all that is learned.",
        "Its last batch holds 3 pictures": " and takes a full-size step, so they sway each epoch's result.",
        "It prints a loss of 0.24,": " far below what 20 epochs reach, even though it divides by 1,280 where "
        "there are 1,027 pictures. Its printed model had probably trained for longer than its code says.",
    }
    return [
        tag(
            "p",
            "This model comes from the logistic regression tutorial of Objax, a machine learning library. "
            "A seed decides its shuffles and its random start. ",
            tag("b", f"That tutorial prints {percent(_PRINTED_ACCURACY)}. A fresh run seldom gets there. "),
            f"On the real pictures, its recipe has a median of {percent(median(accuracies))} over "
            f"{len(accuracies)} seeds, and {reached} of them reach the printed figure.",
        ),
        *(tag("p", tag("b", reason), rest) for reason, rest in reasons.items()),
    ]


def _about_the_sample(correct: int, count: int) -> Block:
    low, high = wilson_interval(correct, count)
    return tag(
        "p",
        tag("b", f"{count} test pictures are a small sample. "),
        f"The steady recipe gets {correct} right: {percent(correct / count)}, with a 95% interval of "
        f"{percent(low)} to {percent(high)} for more pictures of the same kind. Picking the seed that tests "
        "best would only pick the luckiest.",
    )


def seeds_chart() -> Any:
    import altair as alt

    accuracy = (
        alt.X("accuracy:Q", title="test accuracy").scale(domain=[0.5, 0.9]).axis(format="%", tickCount=5)
    )
    recipe = alt.Y("recipe:N", title=None, sort=list(_TITLES.values())).axis(
        labelAlign="left", labelPadding=-2, labelOffset=-32, labelLimit=400, labelFontSize=14, minExtent=0
    )
    dots = (
        alt.Chart(alt.NamedData("rows"))
        .mark_circle(color=colours.NEUTRAL, size=45, opacity=0.6, aria=False)
        .encode(
            accuracy,
            recipe,
            alt.YOffset("seed:Q").scale(domain=[-100, 200]),  # spreads the dots, under the row's name
            tooltip=[alt.Tooltip("accuracy:Q", format=".1%"), "seed:Q"],
        )
    )
    printed = alt.Chart(alt.InlineData([{"accuracy": _PRINTED_ACCURACY}])).encode(accuracy)
    line = printed.mark_rule(color=colours.NEUTRAL, strokeDash=[5, 4], strokeWidth=2, aria=False)
    words = printed.mark_text(
        text=f"printed: {percent(_PRINTED_ACCURACY)}", y=-9, fontSize=14, color=colours.NEUTRAL, aria=False
    )
    return (dots + line + words).properties(width="container", height=330)
