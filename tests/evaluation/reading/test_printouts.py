"""Tables as the real pandas and NumPy print them, and as loops do. The answer is counted here."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explainer.evaluation.reading.reader import read_table
from explainer.evaluation.reading.results import Question, ReadingError
from tests.evaluation.reading.answering import fractions_within_reach

NAMES = [
    ["no diabetes", "diabetes"],
    ["No Thunderstorm", "Thunderstorm"],
    ["golden retriever", "retriever mix", "tabby"],
    ["big cat", "big dog", "old cow"],
    ["stage 1", "stage 2", "stage 10"],
    ["not at all", "a bit", "very much so", "no"],
    ["grade 1 or 2", "3 or more"],
    ["banana", "cherry"],
    ["Smith, J.", "van der Berg, A."],
]
HEADERS = [("y_true", "y_pred"), ("True Label", "Predicted Label"), ("actual", "predicted"), ("gt", "pred")]
INDEXES = [
    lambda rows, random: pd.RangeIndex(rows),
    lambda rows, random: pd.Index(random.permutation(2000)[:rows]),
    lambda rows, random: pd.Index(random.permutation(2000)[:rows], name="PassengerId"),
    lambda rows, random: pd.Index([f"scan {at} left.png" for at in random.permutation(200)[:rows]]),
    lambda rows, random: pd.date_range("2024-01-01", periods=rows, freq="5h", name="seen at"),
    lambda rows, random: pd.MultiIndex.from_arrays([np.arange(rows) // 3, np.arange(rows) % 3]),
]


def wrapped(frame):
    with pd.option_context("display.width", 60, "display.max_columns", None):
        return repr(frame)


def wide(frame):
    with pd.option_context("display.width", 1000, "display.max_columns", None):
        return str(frame)


PRINTERS = {
    "print": wide,
    "wrapped": wrapped,
    "to_string": pd.DataFrame.to_string,
    "no index": lambda frame: frame.to_string(index=False),
    "copied without the first spaces": lambda frame: frame.to_string().strip(),
    "in a session": lambda frame: f">>> print(df)\n{frame.to_string()}\nSeconds: 0.5",
    "to_markdown": pd.DataFrame.to_markdown,
    "tabulate": lambda frame: frame.to_markdown(tablefmt="simple"),
}


@st.composite
def results(draw):
    """True labels, logits and class names, in a frame with any index."""
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    names, rows = np.array(draw(st.sampled_from(NAMES))), draw(st.integers(6, 25))
    truth = random.integers(len(names), size=rows)
    truth[: len(names)] = range(len(names))
    logits = (random.normal(size=(rows, len(names))) + 2 * np.eye(len(names))[truth]).round(4)
    logits[: len(names)] += 9 * np.eye(len(names))
    return truth, logits, names, draw(st.sampled_from(INDEXES))(rows, random)


def fraction_of(*sources):
    table = read_table(*sources).table
    return table.correct, len(table)


def expected(truth, logits):
    return int((logits.argmax(axis=1) == truth).sum()), len(truth)


@pytest.mark.parametrize("printer", PRINTERS)
@given(results(), st.sampled_from(HEADERS), st.sampled_from(["labels", "both", "{}", "p({})"]))
def test_a_printed_frame(printer, test, headers, layout):
    truth, logits, names, index = test
    frame = pd.DataFrame({headers[0]: names[truth]}, index)
    if "{}" in layout:
        frame[list(map(layout.format, names))] = logits
    else:
        frame[headers[1]] = names[logits.argmax(axis=1)]
    if layout == "both":
        frame["margin"] = logits[:, 0]
    assert fraction_of(PRINTERS[printer](frame)) == expected(truth, logits)


@pytest.mark.parametrize("show", [str, repr, lambda array: str(array.tolist())])
@given(results(), st.booleans(), st.sampled_from([None, "target", "is it ill"]))
def test_a_printed_series_beside_an_array(show, test, has_names, name):
    truth, logits, names, index = test
    labels = names if has_names else np.arange(len(names))
    texts = str(pd.Series(labels[truth], index, name=name)), show(labels[logits.argmax(axis=1)])
    assert fraction_of(*texts) == fraction_of("\n".join(texts)) == expected(truth, logits)


@pytest.mark.parametrize(
    "line",
    [
        "Actual: {true}, Predicted: {guess}",
        "predicted={guess} actual={true}",
        "Image {at}: True label: {true} | Predicted label: {guess} ({share:.1%})",
        "[{at}] pred: {guess} (true: {true})",
        "[2.5, {at}] => {guess} (expected {true})",
        "Expected {true} but got {guess}",
        "Sample {at}\nActual: {true}\nPredicted: {guess}\n-----",
        "1/1 [==============================] - 0s 41ms/step\ntrue = {true}\tpred = {guess}",
    ],
)
@given(results().filter(lambda test: "," not in test[2][0]))
def test_a_loop_that_names_its_values(line, test):
    truth, logits, names, _ = test
    pairs = enumerate(zip(names[truth], names[logits.argmax(axis=1)], strict=True))
    text = "\n".join(line.format(at=at, true=true, guess=guess, share=0.75) for at, (true, guess) in pairs)
    assert fraction_of(text) == expected(truth, logits)


@given(results(), st.integers(2, 5))
def test_every_batch_counts(test, size):
    truth, logits, _, _ = test
    parts = [slice(at, at + size) for at in range(0, len(truth), size)]
    text = "\n".join(f"labels: {truth[part]!r}\nlogits: {logits[part]!r}" for part in parts)
    assert fractions_within_reach(text)[0] == expected(truth, logits)


@pytest.mark.parametrize("margins", [False, True])
@pytest.mark.parametrize("show", [wide, pd.DataFrame.to_csv, pd.DataFrame.to_markdown])
@settings(max_examples=15)
@given(test=results())
def test_a_crosstab_is_counted_only_once_the_user_says_what_it_is(show, margins, test):
    truth, logits, names, _ = test
    text = show(pd.crosstab(names[truth], names[logits.argmax(axis=1)], margins=margins))
    with pytest.raises(Question, match="confusion matrix"):
        read_table(text)
    assert fractions_within_reach(text)[0] == expected(truth, logits)


@pytest.mark.parametrize(
    "show", [str, pd.Series.to_csv, pd.Series.to_json, lambda counts: str(counts.values)]
)
@settings(max_examples=15)
@given(test=results())
def test_totals_by_class_give_no_number(show, test):
    truth, logits, names, _ = test
    sides = (np.repeat(names[each], 3) for each in (truth, logits.argmax(axis=1)))
    with pytest.raises(ReadingError, match=r"(?i)totals|row counts differ"):
        read_table(*(show(pd.Series(each).value_counts()) for each in sides))


def test_vectors_from_r():
    truth = " [1] no rain rain    rain   \n [4] no rain\nLevels: no rain rain"
    assert fraction_of(truth, '[1] "no rain" "rain"    "no rain" "no rain"') == (3, 4)


def test_pairs_around_an_arrow_are_two_columns():
    assert fractions_within_reach("ham -> spam\nspam -> spam\nham -> ham") == [(2, 3), (2, 3)]


def test_lines_outside_the_table_are_listed():
    text = "Loading the model\n1/1 [====] - 0s 4ms/step\ny_true = [0 1 1]\ny_pred = [0 1 0]\nDone in 3 s"
    left_out = " ".join(map(str, read_table(text).left_out))
    assert all(line in left_out for line in ("Loading the model", "4ms/step", "Done in 3 s"))


@pytest.mark.parametrize("quote", "\"'")
def test_a_key_that_comes_twice_replaces_nothing(quote):
    with pytest.raises(ReadingError, match="“y_pred” has two values"):
        read_table('{"y_true": [0, 1], "y_pred": [1, 0], "y_pred": [0, 1]}'.replace('"', quote))
