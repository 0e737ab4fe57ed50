"""Each check passes any right answer, and names the usual wrong ones.

An answer here is the lab's own solution with one slip made in it, or is written as a student might write it.
"""

import json
import re

import jax
import jax.numpy as jnp
import numpy as np
import objax
import pytest
import scipy.special

from explainer import InputError
from explainer.lab import NotYet, check
from explainer.lab.exercises import EXERCISES
from explainer.lab.in_objax import OBJAX_LOSS
from explainer.lab.writing import lab_notebook


def definitions(*, with_solutions):
    cells = json.loads(lab_notebook(with_solutions=with_solutions))["cells"]
    sources = ("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    found = (
        re.search(r"^def (\w+)\(.*?(?=^check\(\1\))", source, re.DOTALL | re.MULTILINE) for source in sources
    )
    return {each[1]: each[0] for each in found if each}


SOLUTIONS = definitions(with_solutions=True)


def defined(name, source):
    names = {"np": np, "jnp": jnp, "jax": jax, "scipy": scipy, **vars(objax.functional.loss)}
    exec("\n".join([*SOLUTIONS.values(), source]), names)
    return names[name]


def answer(name, *change):
    """With one text, that is the whole body. Otherwise each pair is a replacement in the solution."""
    source = SOLUTIONS[name]
    if len(change) == 1:
        return defined(name, source.splitlines()[0] + "\n    " + change[0].replace("\n", "\n    "))
    for old, new in zip(change[::2], change[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return defined(name, source)


SHIFT, SUM = " - logits.max(axis=1, keepdims=True)", "exponentials.sum(axis=1, keepdims=True)"
MATCHES = "(one_hot_rows.argmax(axis=1) == scores.argmax(axis=1))"
ZEROS = "rows = np.zeros((len(true_classes), class_count))\n"
TRUE_SHARES = "(softmax(logits) * one_hot(true_classes, logits.shape[1])).sum(axis=1)"
SHARES = "human_shares(weights, bias, inputs)"
NEW_BIAS = "bias + rate * errors.mean()"
SCALE = " / 127.5 - 1"
WRONG = {
    "softmax": [
        ("np.exp of each", "return logits / logits.sum(axis=1, keepdims=True)"),
        ("do not add up to 1", "return np.exp(logits)"),
        ("sum of the whole array", "return np.exp(logits) / np.sum(np.exp(logits))"),
        ("sum of the whole array", SUM, "exponentials.sum()"),
        ("down each column", "axis=1", "axis=0"),
        ("down each column", "return np.exp(logits) / sum(np.exp(logits))"),
        ("Add keepdims", ", keepdims=True", ""),
        ("Add keepdims", SHIFT, " - logits.max(axis=1)"),
        ("each column's maximum", SHIFT, " - logits.max(axis=0)"),
        ("sum of the logits", "return np.exp(logits) / logits.sum(axis=1, keepdims=True)"),
        ("sigmoid", "return 1 / (1 + np.exp(-logits))"),
        ("minus sign", "logits" + SHIFT, "logits.max(axis=1, keepdims=True) - logits"),
        ("percentages", "return exponentials", "return 100 * exponentials"),
        ("too large for a float", SHIFT, ""),
        ("maximum of the whole array", SHIFT, " - logits.max()"),
        ("changes the array “logits”", "logits -= logits.max()\nreturn logits"),
        ("should be an array of shape (3, 3)", "return logits.argmax(axis=1)"),
    ],
    "one_hot": [
        ("column for each picture", "[true_classes]", "[:, true_classes]"),
        ("count from 0", "[true_classes]", "[true_classes - 1]"),
        ("picks whole columns", ZEROS + "rows[:, true_classes] = 1\nreturn rows"),
        ("picks rows", ZEROS + "rows[true_classes] = 1\nreturn rows"),
        ("happen to occur", "np.eye(class_count)", "np.eye(max(true_classes) + 1)"),
        ("swapped", "return true_classes[:, None] != np.arange(class_count)"),
        ("still all zeros", ZEROS + "return rows"),
    ],
    "accuracy": [
        ("number of right rows", ".mean()", ".sum()"),
        ("percentage", ".mean()", ".mean() * 100"),
        ("wrong rows", "==", "!="),
        ("Take its mean", ".mean()", ""),
        ("of cells", ".mean()", ".sum() / scores.size"),
        ("down each column", "axis=1", "axis=0"),
        ("Without an axis", "axis=1", ""),
        ("compared the values", MATCHES, "(one_hot_rows == scores)"),
        ("matching cells", MATCHES, "(one_hot_rows == scores.round())"),
        ("above one half", MATCHES, "(one_hot_rows == scores.round()).all(axis=1)"),
        ("mean share", "return scores[one_hot_rows == 1].mean()"),
        ("a tie", MATCHES, "(scores[one_hot_rows == 1] == scores.max(axis=1))"),
    ],
    "losses": [
        ("minus sign", "-np.log", "np.log"),
        ("base 10", "np.log", "np.log10"),
        ("base 10 or 2", "np.log", "np.log2"),
        ("predicted class", TRUE_SHARES, "softmax(logits).max(axis=1)"),
        ("true class's logit", "softmax(logits)", "logits"),
        ("twice", "softmax(logits)", "softmax(softmax(logits))"),
        ("no logarithm", "-np.log(true_shares)", "1 - true_shares"),
        ("one number for all", "np.log(true_shares)", "np.log(true_shares).mean()"),
        ("whole columns", TRUE_SHARES, "softmax(logits)[:, true_classes]"),
        ("every class", TRUE_SHARES, "softmax(logits)"),
        ("every class", ".sum(axis=1)", ""),
        ("mean along each row", ".sum(axis=1)", ".mean(axis=1)"),
        ("mean along each row", "return -(one_hot(true_classes, 3) * np.log(softmax(logits))).mean(axis=1)"),
    ],
    "human_shares": [
        ("These are the logits", "return inputs @ weights + bias"),
        ("shares of horse", "-logits", "logits"),
        ("left out the bias", " + bias", ""),
        ("line of their own", "return 1 / (1 + np.exp(-inputs @ weights + bias))"),
        ("does not add", "inputs @", "inputs *"),
        ("across the pictures", "return softmax((inputs @ weights + bias)[None])[0]"),
        ("brackets", "(1 + np.exp(-logits))", "1 + np.exp(-logits)"),
        ("both classes", "return softmax(np.array([[0, z] for z in inputs @ weights + bias]))"),
        ("thousands", "inputs @ weights", "weights[0] * inputs[:, 0] + weights[1] * inputs[:, 1]"),
    ],
    "step": [
        ("uphill", "+ rate", "- rate"),
        ("uphill", "bias + rate", "bias - rate"),
        ("added the pictures' changes up", " / len(inputs)", ""),
        ("added the pictures' changes up", ".mean()", ".sum()"),
        ("number of inputs", "len(inputs)", "len(weights)"),
        ("rate is missing", "rate * ", ""),
        ("rate is missing", NEW_BIAS, "bias + errors.mean()"),
        ("true class − logit", SHARES, "(inputs @ weights + bias)"),
        ("predicted class", SHARES, SHARES + ".round()"),
        ("lost its sign", f"true_classes - {SHARES}", f"abs(true_classes - {SHARES})"),
        ("returned the changes", "weights + rate", "rate", "bias + rate", "rate"),
        ("same change", "(errors @ inputs) / len(inputs)", "np.mean(errors[:, None] * inputs)"),
        ("same change", "(errors @ inputs) / len(inputs)", "np.mean(errors @ inputs)"),
        ("bias has not moved", NEW_BIAS, "bias"),
        (
            "from the new weights",
            f"weights = weights + rate * (true_classes - {SHARES}) @ inputs / len(inputs)\n"
            f"return weights, bias + rate * np.mean(true_classes - {SHARES})",
        ),
        ("bias first", NEW_BIAS, f"({NEW_BIAS}))[::-1]", "return weights", "return (weights"),
        ("the weights and the bias", ", " + NEW_BIAS, ""),
        ("changes the array “weights”", "weights += 1\nreturn weights, bias"),
    ],
    "train": [
        ("still zero", "weights, bias = step", "step"),
        ("one step.", "    return", "        return"),
        ("too few", "range(steps)", "range(1, steps)"),
        ("not the new bias", "weights, bias = step", "weights, _ = step"),
        ("Start from np.zeros", "np.zeros", "np.ones"),
    ],
    "prepare": [
        ("still run from 0 to 255", SCALE, ""),
        ("from 0 to 1.", SCALE, " / 255"),
        ("from 0 to 2.", SCALE, " / 127.5"),
        ("should span 2", SCALE, " / 255 - 0.5"),
        ("not 128", "127.5", "128"),
        ("own darkest", SCALE, " / pixels.max() * 2 - 1"),
        ("must become one row", ".reshape(len(pixels), -1)", ""),
        ("joined all", "reshape(len(pixels), -1)", "flatten()"),
        ("column for each picture", "len(pixels), -1", "-1, len(pixels)"),
    ],
    "objax_loss": [
        ("take the mean", ".mean()", ""),
        ("took the sum", ".mean()", ".sum()"),
        ("[z, 0]", "jnp.zeros_like(logits), logits", "logits, jnp.zeros_like(logits)"),
        ("applies softmax itself", "(pairs, ", "(jax.nn.softmax(pairs), "),
        ("softmax of one logit", "(pairs, ", "(logits, "),
        (
            "every picture with every class",
            "return sigmoid_cross_entropy_logits(logits, true_classes).mean()",
        ),
        ("wrong gradient", "return sigmoid_cross_entropy_logits(logits[:, 0], true_classes).mean()"),
        ("jnp in place of np", "jnp.", "np."),
    ],
}
OTHER_RIGHT_ANSWERS = [
    ("softmax", "return scipy.special.softmax(logits.astype('float32'), axis=-1)"),
    ("softmax", "return [list(scipy.special.softmax(row)) for row in logits]"),
    ("one_hot", "return true_classes[:, None] == np.arange(class_count)"),
    ("accuracy", "return sum(t[np.argmax(s)] for t, s in zip(one_hot_rows, scores)) / len(scores)"),
    ("losses", "return scipy.special.logsumexp(logits, 1) - logits[range(len(logits)), true_classes]"),
    ("human_shares", "return scipy.special.expit((inputs * weights).sum(axis=1) + bias)"),
    ("step", "+ rate", "- rate", f"true_classes - {SHARES}", f"{SHARES} - true_classes"),
    ("prepare", "return np.array([2 * picture.ravel() / 255 - 1 for picture in pixels])"),
    ("objax_loss", "return jnp.logaddexp(0, (1 - 2 * true_classes) * logits[:, 0]).mean()"),
]


def reply_to(function):
    with pytest.raises(NotYet) as refusal:
        check(function)
    return str(refusal.value).splitlines()[0]


@pytest.mark.filterwarnings("ignore:.*Argument shape mismatch")  # Objax, on one of the wrong answers
@pytest.mark.parametrize("name", SOLUTIONS)
def test_each_usual_wrong_answer_is_named(name):
    replies = [(words, reply_to(answer(name, *change))) for words, *change in WRONG[name]]
    assert [(words, reply) for words, reply in replies if words not in reply] == []
    mistakes = (EXERCISES | {"objax_loss": OBJAX_LOSS})[name].mistakes
    never_given = [each for each in mistakes if not any(reply.endswith(each) for _, reply in replies)]
    assert never_given == []


@pytest.mark.parametrize("name", SOLUTIONS)
def test_an_exercise_that_is_not_begun_fails_and_its_solution_passes(name, capsys):
    assert "returns nothing" in reply_to(defined(name, definitions(with_solutions=False)[name]))
    check(defined(name, SOLUTIONS[name]))
    assert capsys.readouterr().out.startswith(f"✓ {name} is right.")


@pytest.mark.parametrize("given", OTHER_RIGHT_ANSWERS, ids=lambda given: given[0])
def test_other_right_answers_pass(given, capsys):
    check(answer(*given))
    assert "is right" in capsys.readouterr().out


def test_a_reply_shows_the_numbers():
    with pytest.raises(NotYet) as refusal:
        check(answer("losses", "-np.log", "np.log"))
    assert "the losses from your code: [-0.464 -2.197]" in str(refusal.value)
    assert "the losses that we expected: [0.464 2.197]" in str(refusal.value)


def test_a_students_own_error_comes_with_its_line_and_the_shapes():
    def human_shares(weights, bias, inputs):
        return weights @ inputs + bias

    with pytest.raises(
        NotYet, match=r"shape \(3, 2\)\.\s+line \d+: return weights @ inputs \+ bias\sValueError"
    ):
        check(human_shares)


def test_slips_in_calling_the_check():
    assert "should take (logits)" in reply_to(defined("softmax", "def softmax(): pass"))
    assert "should return numbers" in reply_to(answer("softmax", "return 'done'"))
    with pytest.raises(InputError, match="the function itself"):
        check(np.ones(3))
