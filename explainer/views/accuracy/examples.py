"""Small tables that each make one point."""

from dataclasses import dataclass

from explainer.views.accuracy.draft import Draft, DraftRow


@dataclass(frozen=True)
class Example:
    title: str
    point: str
    draft: Draft


def _draft(classes: str, *rows: str) -> Draft:
    """Each row is its true class number and then its logits."""
    cells = (row.split() for row in rows)
    return Draft(tuple(classes.split()), tuple(DraftRow(int(truth), tuple(rest)) for truth, *rest in cells))


_EIGHT_ROWS = (
    "1 -0.0181 0.1989",
    "0 0.5594 -0.1696",
    "1 1.4101 1.0020",
    "0 -0.1596 -0.4885",
    "0 -1.2368 0.1567",
    "1 -0.2297 -0.5287",
    "0 1.4883 -0.6566",
    "1 0.0336 0.2778",
)

FIRST_EXAMPLE = "eight"
EXAMPLES = {
    "eight": Example(
        "Eight rows",
        "Change a logit or a true class, and watch the fraction.",
        _draft("horse human", *_EIGHT_ROWS),
    ),
    "three": Example(
        "Three classes",
        "A third class adds a third position to every row, and the rule stays the same.",
        _draft(
            "cat dog bird",
            "0 2.1 0.4 -0.6",
            "1 -0.3 1.9 0.2",
            "2 0.2 -1.2 1.0",
            "0 -0.5 0.9 0.1",
            "0 1.2 1.0 -2.0",
            "1 0.0 3.2 -0.8",
            "2 1.4 0.3 1.1",
            "0 -0.1 -0.9 -1.7",
        ),
    ),
    "imbalance": Example(
        "9 to 1",
        "This model always says healthy. It scores 90% and never finds the one who is ill.",
        _draft(
            "healthy ill",
            *(f"0 {logit} 0" for logit in (2.4, 1.9, 2.8, 2.2, 1.6, 2.5, 2.0, 3.1, 1.8)),
            "1 2.1 0",
        ),
    ),
    "ties": Example(
        "Ties",
        "When logits tie, the first class wins. Here that rule decides half of the rows.",
        _draft(
            "rock paper scissors",
            "0 1 1 0",
            "1 1 1 0",
            "2 0 1 2",
            "0 0 0 0",
            "1 0 2 1",
            "2 0 1 1",
            "0 2 0 1",
            "1 2 1 0",
        ),
    ),
    "article": Example(
        "Male and female",
        "The eight rows as a Keras-to-PyTorch article names them. Other names give the same fraction.",
        _draft("male female", *_EIGHT_ROWS),
    ),
}
