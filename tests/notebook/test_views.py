"""What the notebook's functions take and give back, with no browser."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image
from scipy.special import softmax
from sklearn.metrics import accuracy_score

from explainer import InputError, notebook, prepare
from explainer.notebook import resources
from explainer.pictures.sketches import draw_sketch
from explainer.views.pages import MENU
from explainer.views.training.stages import STAGES


class Tensor:
    """Like PyTorch's while it is part of a graph: NumPy cannot read it until it is detached."""

    def __init__(self, values, requires_grad=True):
        self.values, self.requires_grad = np.asarray(values), requires_grad
        self.dtype = self.values.dtype

    def detach(self):
        return Tensor(self.values, requires_grad=False)

    def cpu(self):
        return self

    def __array__(self, dtype=None, copy=None):
        if self.requires_grad:
            raise RuntimeError("Can't call numpy() on Tensor that requires grad.")
        return self.values


LABELS = ["melon", "egg", "mug"]


@pytest.mark.parametrize("form", [list, np.float32, pd.Series, Tensor, lambda row: [row]])
@pytest.mark.parametrize("reference", ["egg", 1, np.int64(1), Tensor([1])])
def test_scores_takes_a_row_in_any_form(form, reference):
    board = notebook.scores(form([2.1, 0.4, -0.6]), np.array(LABELS), reference)
    assert (board.logits.tolist(), board.labels, board.reference) == ([2.1, 0.4, -0.6], LABELS, "egg")
    assert board.shares == pytest.approx(softmax([2.1, 0.4, -0.6]))
    assert notebook.view(board.link).verdict == board.verdict


@pytest.mark.parametrize("reference", [None, 3])
def test_a_long_row_keeps_its_winner_and_its_shares(reference):
    logits = np.random.default_rng(0).normal(size=1000)
    board = notebook.scores(logits, reference=reference)
    assert len(board.labels) == 10
    assert board.decision.label == f"class {logits.argmax()}"
    assert board.decision.share == pytest.approx(softmax(logits).max())
    assert board.reference == (reference and "class 3")


TRUTH, NAMES = [0, 2, 1, 1, 2], ["dog", "cat", "bird"]  # not in the order of the alphabet
SCORES = np.array([[2.0, 1, 0], [0, 1, 3], [4, 0, 1], [0, 2, 2], [-1, -2, -3]])
PREDICTED = [0, 2, 0, 1, 0]


def named(numbers):
    return [NAMES[each] for each in numbers]


@pytest.mark.parametrize(
    "y_true",
    [
        TRUTH,
        np.eye(3)[TRUTH],
        np.array(TRUTH)[:, None],
        named(TRUTH),
        pd.Series(TRUTH, index=[9, 3, 4, 0, 1], dtype="Int64"),
        pd.Series(named(TRUTH), dtype="category"),
        pd.get_dummies(pd.Series(named(TRUTH))),
        [Tensor(each) for each in TRUTH],
    ],
)
@pytest.mark.parametrize(
    "y_pred",
    [
        SCORES.tolist(),
        softmax(SCORES, axis=1).astype(np.float16),
        Tensor(SCORES),
        pd.Series(list(SCORES)),
        pd.DataFrame(SCORES),
        pd.DataFrame(SCORES, columns=NAMES)[sorted(NAMES)],
        PREDICTED,
        pd.Series(named(PREDICTED)),
    ],
)
def test_accuracy_takes_arrays_in_any_form(y_true, y_pred):
    table = notebook.accuracy(y_true, y_pred, classes=NAMES)
    assert table.accuracy == accuracy_score(TRUTH, PREDICTED)
    assert [table.classes[each] for each in table.y_true] == named(TRUTH)


@given(st.data(), st.integers(1, 30), st.integers(2, 5))
def test_accuracy_agrees_with_scikit_learn(data, rows, classes):
    truth = data.draw(arrays(int, rows, elements=st.integers(0, classes - 1)))
    scores = data.draw(arrays(float, (rows, classes), elements=st.integers(-8, 8).map(lambda each: each / 4)))
    table = notebook.accuracy(truth, scores)
    assert table.accuracy == accuracy_score(truth, scores.argmax(axis=1))
    assert np.array_equal(table.y_pred, scores)


@pytest.mark.parametrize("score", [[0.2, 0.7, 0.4, 0.9], [-1.5, 0.3, -0.2, 2.0], [False, True, False, True]])
def test_one_score_is_for_class_1(score):
    assert notebook.accuracy([0, 1, 1, 1], score).accuracy == 0.75


@pytest.mark.parametrize("classes", [[0, 1], [1, 2], [-1, 1], [3, 8], [False, True], ["no", "yes"]])
def test_predicted_classes_can_be_any_numbers_or_names(classes):
    y_true, y_pred = np.array(classes)[[0, 1, 1, 1]], np.array(classes)[[0, 1, 0, 1]]
    assert notebook.accuracy(y_true, y_pred).accuracy == 0.75


@pytest.mark.parametrize("classes", [[0, 1, 2], [1, 2, 3], [2, 1, 0], [-1, 0, 1], [3, 5, 8]])
def test_classes_can_be_numbers_as_scikit_learn_lists_them(classes):
    assert notebook.accuracy(np.array(classes)[TRUTH], SCORES, classes).accuracy == 0.6


def test_folders_that_are_named_with_numbers_are_still_counted_by_position():
    folders = sorted(map(str, range(12)))  # "0", "1", "10", "11", "2" and so on
    assert notebook.accuracy(range(12), np.eye(12), folders).accuracy == 1


@given(st.data(), st.permutations(["0", "1", "2", "3", "10"]))
def test_the_names_of_the_classes_never_change_the_accuracy(data, names):
    truth, predicted = (data.draw(arrays(int, 6, elements=st.integers(0, 3))) for _ in range(2))
    assert notebook.accuracy(truth, predicted, names[:4]).accuracy == accuracy_score(truth, predicted)


@pytest.mark.parametrize("classes", [[1, 2, 3], [2, 1, 0], ["2", "1", "0"]])
def test_a_column_that_is_named_with_a_number_holds_that_classs_scores(classes):
    y_true = np.array(classes, int)[TRUTH]
    assert notebook.accuracy(y_true, pd.DataFrame(SCORES, columns=classes)).accuracy == 0.6


@pytest.mark.parametrize(("name", "right"), [("cifar10", "9,294 of 10,000"), ("imdb", "22,394 of 25,000")])
def test_published_predictions(shared_data, name, right):
    files = (
        shared_data / "predictions" / f"{name}_test_set_{part}.npy" for part in ("original_labels", "pyx")
    )
    assert notebook.accuracy(*map(np.load, files)).verdict.startswith(right)


def test_a_perfect_classifier_is_believed():
    truth = np.arange(30) % 3
    assert notebook.accuracy(truth, 5.0 * np.eye(3)[truth]).accuracy == 1
    assert notebook.accuracy(truth, truth).accuracy == 1


def test_a_view_keeps_its_own_copy():
    scores = SCORES.copy()
    table = notebook.accuracy(TRUTH, scores)
    scores[:] = table.y_pred[:] = table.y_true[:] = 0
    assert np.array_equal(table.y_pred, SCORES)


HORSE = draw_sketch("horse", 3)


@pytest.mark.parametrize(
    "form",
    [
        np.asarray,
        Image.fromarray,
        lambda each: each / 255,
        lambda each: Tensor([each.transpose(2, 0, 1) / 255]),
    ],
)
def test_picture_takes_pixels_in_any_form(form):
    assert np.array_equal(notebook.picture(form(HORSE)).picture, HORSE)


def test_a_pillow_picture_is_read_as_its_file_is(tmp_path):
    Image.fromarray(HORSE).quantize(16).save(tmp_path / "palette.png")
    from_file = notebook.picture(tmp_path / "palette.png").picture
    assert np.abs(from_file - HORSE.astype(int)).mean() < 10
    assert np.array_equal(notebook.picture(Image.open(tmp_path / "palette.png")).picture, from_file)


def test_picture_applies_your_own_weights():
    weights = np.random.default_rng(0).normal(size=300) / 10
    shown = notebook.picture(HORSE, model=(weights, 0.5))
    assert shown.logit == pytest.approx(prepare([HORSE], downscale=30)[0] @ weights + 0.5, abs=1e-5)


@pytest.mark.parametrize(
    "address",
    [
        "/training?stage=plane&line=1,-2,0.5",
        "training?stage=plane&line=1,-2,0.5",
        "http://127.0.0.1:8501/training?stage=plane&line=1,-2,0.5&embed=true",
        "https://example.org/course/training/#stage=plane&line=1,-2,0.5",
    ],
)
def test_view_opens_an_address_from_any_host(address):
    plane = notebook.view(address)
    assert (plane.weights.tolist(), plane.bias) == ([1, -2], 0.5)


@pytest.mark.parametrize(
    "address",
    [*(f"/{entry.path}" for entry in MENU.values()), *(f"/training?stage={stage}" for stage in STAGES)],
)
def test_every_page_has_a_verdict_and_a_link_that_opens_it_again(address):
    shown = notebook.view(address)
    assert shown.verdict.endswith(".")
    assert notebook.view(shown.link).verdict == shown.verdict


def test_a_sites_own_folder_is_its_first_page():
    assert notebook.view("https://example.org/course/#example=E").decision.label == "fried egg"


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: notebook.scores([[1, 2], [3, 4]]), "one row"),
        (lambda: notebook.scores([1, np.nan]), "no share"),
        (lambda: notebook.scores([1, 2], LABELS), "2 logits but 3 labels"),
        (lambda: notebook.scores([1, 2], "ab"), "one name for each class"),
        (lambda: notebook.scores([1, 2], reference=2), "from 0 to 1"),
        (lambda: notebook.accuracy(TRUTH, SCORES[:4]), "rows"),
        (lambda: notebook.accuracy(SCORES + 0.5, TRUTH), "swapped"),
        (lambda: notebook.accuracy([1, 2, 3, 3, 1], SCORES), "start at 1"),
        (lambda: notebook.accuracy(named(TRUTH), SCORES), "classes="),
        (lambda: notebook.accuracy(TRUTH, SCORES, ["a", "b"]), "3 columns, but there are 2 classes"),
        (lambda: notebook.accuracy(["a", None], ["a", "b"]), "Row 2 of y_true is missing"),
        (lambda: notebook.accuracy([0, 1], [[1, 2], [3]]), "one length"),
        (lambda: notebook.accuracy(None, None), "not NoneType"),
        (lambda: notebook.accuracy([], []), "no rows"),
        (lambda: notebook.accuracy(["a", "c"], ["a", "b"], ["a", "b"]), "Row 2 of y_true is “c”"),
        (lambda: notebook.accuracy(TRUTH, SCORES.max(axis=1) / 5), "only two classes"),
        (lambda: notebook.accuracy([0, 1], [0, np.nan]), "NaN"),
        (lambda: notebook.accuracy([0, 1], np.zeros((2, 2, 2))), "shape"),
        (lambda: notebook.accuracy([0, 1], ["a", "b"]), "classes="),
        (lambda: notebook.accuracy(["Cat", "Dog"], ["cat", "dog"]), "y_true has “Cat”"),
        (lambda: notebook.accuracy([1, 2, 3], [0, 1, 2]), "Write the classes alike"),
        (lambda: notebook.accuracy(pd.Series([0, 1], index=[1, 0]), pd.Series([1, 0])), "different orders"),
        (
            lambda: notebook.accuracy(
                pd.get_dummies(["a", "b"]), pd.DataFrame({"p_b": [0, 1], "p_a": [1, 0]})
            ),
            "different names",
        ),
        (lambda: notebook.accuracy(range(2000), range(2000)), "1,000 classes"),
        (lambda: notebook.picture("absent.png"), "cannot be read"),
        (lambda: notebook.picture(HORSE / 127.5 - 1), "before it was normalised"),
        (lambda: notebook.picture(np.zeros(5)), "[height, width]"),
        (lambda: notebook.picture(HORSE, model=([1, 2], 0)), "2,700"),
        (lambda: notebook.view("/trainig"), "/training"),
        (lambda: notebook.view("/training?stage=plan"), "plane"),
    ],
)
def test_bad_input_is_refused_with_its_cause(call, words):
    with pytest.raises(InputError, match=re.escape(words)):
        call()


def test_every_import_in_a_frame_leads_to_a_file_that_it_was_sent():
    sources = json.loads(resources.read("scripts"))
    imported = {
        each for text in sources.values() for each in re.findall(r'(?:from |import[ (])"([^"]+)"[;)]', text)
    }
    assert len(imported) > 50
    assert imported - sources.keys() == set()
    assert resources.read("font").startswith(b"wOF2")
