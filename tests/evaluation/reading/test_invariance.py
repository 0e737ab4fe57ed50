"""Names, order, an index and the format never change the fraction, and no row goes unaccounted for."""

import io
import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explainer.evaluation.reading.choices import Choices, Role
from explainer.evaluation.reading.reader import read_table
from tests.evaluation.reading.answering import fractions_within_reach

WORDS = ["cat", "dog", "fried egg", "bébé", "loss", "date", "id", "name", "score", "pred", "target", "total"]
WORDS += [
    "true",
    "no",
    "fold",
    "NA",
    "None",
    "--",
    "#1",
    "+",
    "a,b",
    "a;b",
    "x|y",
    "C++",
    "0",
    "1",
    "10",
    "p",
]


def written_by(write):
    def as_bytes(frame):
        file = io.BytesIO()
        write(frame, file)
        return file.getvalue()

    return as_bytes


WRITERS = {
    "to_csv": lambda frame: frame.to_csv(),
    "no index": lambda frame: frame.to_csv(index=False),
    "tabs": lambda frame: frame.to_csv(sep="\t").encode("utf-16"),
    "semicolons": lambda frame: frame.to_csv(sep=";", decimal=",", index=False).encode("cp1252"),
    "quoted": lambda frame: frame.to_csv(quoting=1, lineterminator="\r\n"),
    "to_string": lambda frame: frame.to_string(),
    "to_json": lambda frame: frame.to_json(),
    "split": lambda frame: frame.to_json(orient="split"),
    "JSON Lines": lambda frame: frame.to_json(orient="records", lines=True),
    "to_excel": written_by(lambda frame, file: frame.to_excel(file)),
    "savez": written_by(lambda frame, file: np.savez(file, **{k: v.tolist() for k, v in frame.items()})),
}


@st.composite
def results(draw):
    """Truth and predictions as two frames, and how many rows are right."""
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    names = np.array(draw(st.lists(st.sampled_from(WORDS), min_size=2, max_size=4, unique=True)))
    rows = draw(st.integers(5, 30))
    truth = random.integers(len(names), size=rows)
    truth[:2] = 0, 1
    logits = (random.normal(size=(rows, len(names))) + np.eye(len(names))[truth]).round(5)
    shares = (np.exp(logits) / np.exp(logits).sum(axis=1, keepdims=True)).round(6)
    labels = pd.DataFrame({"label": names[truth]})
    layouts = [
        (labels, pd.DataFrame({"predicted": names[logits.argmax(axis=1)]})),
        (labels, pd.DataFrame(logits, columns=names)),
        (labels, pd.DataFrame(shares, columns=names)),
        (labels, pd.DataFrame(shares, columns=names).add_prefix("prob_")),
        (
            pd.DataFrame(np.eye(len(names), dtype=int)[truth], columns=names).add_prefix("true_"),
            pd.DataFrame(logits, columns=names).add_prefix("pred_"),
        ),
    ]
    return *draw(st.sampled_from(layouts)), int((logits.argmax(axis=1) == truth).sum()), random


def shuffled(frame, random):
    return frame.iloc[random.permutation(len(frame)), random.permutation(frame.shape[1])]


def assert_fraction(sources, correct, rows):
    assert (correct, rows) in fractions_within_reach(*sources)


@pytest.mark.parametrize("writer", WRITERS)
@given(results(), st.sampled_from([None, "uid", "Bild"]))
def test_one_table(writer, made, key):
    truth, predictions, correct, random = made
    frame = pd.concat([truth, predictions], axis=1)
    if key:
        frame[key] = random.permutation(10**4)[: len(frame)] + 100
    assert_fraction([WRITERS[writer](shuffled(frame, random))], correct, len(frame))


@pytest.mark.parametrize("writer", WRITERS)
@given(results(), st.sampled_from(["uid", "Bild"]), st.sampled_from(["{}", "img{}.png"]))
def test_two_tables_in_different_orders(writer, made, key, pattern):
    truth, predictions, correct, random = made
    ids = [pattern.format(number + 100) for number in random.permutation(10**4)[: len(truth)]]
    frames = [
        shuffled(each.assign(**{key: ids}), random).reset_index(drop=True) for each in (truth, predictions)
    ]
    assert_fraction(list(map(WRITERS[writer], frames)), correct, len(truth))


@pytest.mark.parametrize(
    "write",
    [str, repr, lambda array: json.dumps(array.tolist()), lambda array: pd.DataFrame(array).to_csv()]
    + [written_by(lambda array, file, save=save: save(file, array)) for save in (np.save, np.savetxt)],
)
@given(st.integers(0, 10**6), st.integers(2, 5), st.integers(4, 30), st.booleans(), st.booleans())
def test_two_arrays(write, seed, classes, rows, is_one_hot, are_scores):
    random = np.random.default_rng(seed)
    truth, scores = random.integers(classes, size=rows), random.normal(size=(rows, classes))
    arrays = np.eye(classes)[truth] if is_one_hot else truth, scores if are_scores else scores.argmax(axis=1)
    assert_fraction(list(map(write, arrays)), (scores.argmax(axis=1) == truth).sum(), rows)


@given(st.lists(st.sampled_from(["0,1", "1,1", "2,0", ",", "-100,1", "# a note", "label,pred"]), max_size=20))
def test_rows_counted_and_rows_left_out_are_the_rows_given(lines):
    rows = ["0,0", "1,1", "2,2", *lines]
    reading = read_table("\n".join(["label,pred", *rows]))
    assert len(reading.table) == sum(row[0].isdigit() for row in rows)
    assert len(reading.table) + sum(each.rows for each in reading.left_out) == len(rows)


def test_choices_keep_their_stored_form():
    stored = {"true": ["obs"], "scale": "logits", "first_class": 0, "swap": True, "header": ["yes", "no"]}
    choices = Choices.from_json(stored)
    assert choices == Choices(true=("obs",), scale="logits", first_class=0, swap=True, header=("yes", "no"))
    assert choices.to_json() == stored


@pytest.mark.parametrize("stored", [[], {"true": "obs"}, {"true": [1]}, {"scale": "odds"}, {"to_json": "x"}])
def test_damaged_choices_are_refused(stored):
    with pytest.raises(ValueError, match="damaged"):
        Choices.from_json(stored)


def test_a_role_for_one_column_is_taken_from_the_other():
    text = "label,pred\na,a\na,b\nb,b"
    choices = Choices().with_role("pred", Role.TRUE, read_table(text).roles)
    assert read_table(text, choices=choices).roles == {"label": Role.PREDICTED, "pred": Role.TRUE}
