"""Four recipes worth watching. The command and the Training page offer the same ones."""

from dataclasses import dataclass, replace

from explainer.models.recipe import Recipe, steady_rate


@dataclass(frozen=True)
class Preset:
    title: str
    notice: str  # one line on what to look for
    recipe: Recipe  # with the steady rate
    rate_multiple: int = 1

    def recipe_at(self, downscale: int = 3) -> Recipe:
        """The recipe for one picture size. Its rate is scaled to that size, so it tells the same story."""
        rate = float(f"{self.rate_multiple * steady_rate(downscale):.6g}")
        return replace(self.recipe, downscale=downscale, learning_rate=rate)


PRESETS = {
    "steady": Preset(
        "Steady",
        "From zero weights, in small steps: the loss slides down and a figure emerges in the weights.",
        Recipe(),
    ),
    "tutorial": Preset(
        "Tutorial as written",
        "The Objax tutorial’s recipe: a random start hides what is learned, and the seed decides the result.",
        Recipe(epochs=20, start="random", keep_short_batch=True),
    ),
    "too-high": Preset(
        "Rate too high",
        "Steps 1,000 times as long overshoot: the loss leaps and the dots swing from side to side.",
        Recipe(epochs=40),
        rate_multiple=1000,
    ),
    "too-few": Preset(
        "Too few pictures",
        "It memorises 10 pictures and does worse on pictures it has not seen. That gap is overfitting.",
        Recipe(pictures=10),
    ),
}
