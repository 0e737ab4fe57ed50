"""Where the input gives no evidence the reader asks one thing, and its first answer is the likeliest."""

import numpy as np
import pandas as pd
import pytest

from explainer.evaluation.reading.choices import Choices
from explainer.evaluation.reading.reader import read_table
from explainer.evaluation.reading.results import Question, ReadingError


def conversation(*sources):
    """What was asked about, when the first answer is always taken, and the fraction at the end."""
    asked, choices = [], Choices()
    while True:
        try:
            table = read_table(*sources, choices=choices).table
            return asked, (table.correct, len(table))
        except Question as question:
            assert question.preview
            asked.append(question.about)
            choices = question.answers[0].choices


def pairs(true, predicted, times=1):
    return "y_true,y_pred\n" + "".join(f"{a},{b}\n" for a, b in zip(true, predicted, strict=True)) * times


@pytest.mark.parametrize(
    ("sources", "asked", "fraction"),
    [
        (["Bild,Klasse,Netz\n1.png,x,x\n2.png,y,x\n3.png,y,y\n4.png,x,x"], ["true"], (3, 4)),
        (["tree,net,size\nash,ash,1.5\nelm,ash,2.5\nelm,elm,0.5"], ["true", "predicted"], (2, 3)),
        (["tree,top1,top2\nash,ash,elm\nelm,ash,elm\nelm,elm,ash"], ["true"], (2, 3)),
        ([pairs([0, "#DIV/0!", 1], [0, 1, 1])], ["unlabelled"], (2, 3)),
        (["label,resnet\n0,0\n1,0\n1,1"], ["predicted"], (2, 3)),
        ([pairs(["cat", "dog", "dog"], ["cats", "dogs", "cats"])], ["rename"], (2, 3)),
        ([pairs(["positive", "negative", "negative"], ["POS", "NEG", "POS"])], ["rename"], (2, 3)),
        ([pairs([3, 4, 5, 5], [0, 1, 2, 1])], ["rename"], (3, 4)),
        ([pairs([-1, 1, 1], [0, 1, 0])], ["rename"], (2, 3)),
        (
            [pairs("aabbc", "11220", 10).replace("a,", "0,").replace("b,", "1,").replace("c,", "2,")],
            ["rename"],
            (50, 50),
        ),
        (["actual,predicted,count\ncat,cat,90\ncat,dog,5\ndog,dog,80"], ["count"], (170, 175)),
        (["[[19  4]\n [ 2 15]]"], ["layout"], (34, 40)),
        ([",Predicted Yes,Predicted No\nActual Yes,40,10\nActual No,5,45"], ["layout"], (85, 100)),
        (["[[0 1 2 1]\n [0 1 2 0]]"], ["layout"], (3, 4)),
        (["[0 1 2 1]\n[0 1 2 0]"], ["true"], (3, 4)),
        # An answer settles its own question and no other.
        (["[25 40 61]\n[27 38 61]"], ["true", "layout"], (1, 3)),
        (
            [">>> df.head()\n   y_true  y_pred\n0      25      27\n1      40      38"],
            ["layout", "whole_test"],
            (0, 2),
        ),
        (["[[0 0 1]\n [0 1 1]]", "[[0 0 1]\n [1 1 1]]"], ["layout"], (5, 6)),
        (["[[2 0 -100]\n [0 1 3]]", "[[2 0 1]\n [1 1 3]]"], ["layout"], (4, 5)),
        (["[0 1 2 1]\n[2 0]", "[0 1 2 0]\n[2 0]"], ["layout"], (5, 6)),
        (["[0, 1, 2, 1]", "[[0, 1], [1, 2], [1, 2], [1, 0]]"], ["predicted"], (3, 4)),
    ],
)
def test_one_question_at_a_time(sources, asked, fraction):
    assert conversation(*sources) == (asked, fraction)


def shown_by(command):
    return f"{command}\n{pd.DataFrame({'y_true': [0, 1, 1, 0], 'y_pred': [0, 0, 1, 0]})}"


@pytest.mark.parametrize(
    "command",
    [
        ">>> import pandas as pd\n>>> df",
        ">>> print(df[['y_true', 'y_pred']].to_string())  # every row",
        "In [4]: pd.DataFrame({'y_true': y_test, 'y_pred': model.predict(X_test).argmax(axis=1)})",
        ">>> np.mean(df.y_true == df.y_pred)",
        "$ cat results.txt",
        "db=# SELECT y_true, y_pred FROM results;",
    ],
)
def test_a_command_that_is_known_to_keep_every_row_needs_no_question(command):
    assert conversation(shown_by(command)) == ([], (3, 4))


@pytest.mark.parametrize(
    "command",
    [
        ">>> df.dropna()",
        ">>> for row in range(4): print(df.loc[row])",
        ">>> df.iloc[::2]",
        ">>> df[is_hard]",
        ">>> df.groupby('patient').first()",
        "$ head -5 results.txt",
        "$ cat results.txt | grep 0",
        "db=# SELECT DISTINCT y_true, y_pred FROM results;",
    ],
)
def test_any_other_command_may_have_picked_rows(command):
    assert conversation(shown_by(command)) == (["whole_test"], (3, 4))


def test_a_matrix_can_have_its_true_classes_down_or_across():
    down, across = (
        read_table(",cat,dog\ncat,3,1\ndog,0,2", choices=Choices(layout=layout)).table
        for layout in ("matrix", "matrix-by-column")
    )
    assert (np.bincount(down.truth).tolist(), np.bincount(across.truth).tolist()) == ([4, 2], [3, 3])


@pytest.mark.parametrize(
    ("text", "choices", "cause"),
    [
        ("label,a,b\n3000000000,1.5,2\n0,2.5,1", Choices(), r"3e\+09 is not a class number"),
        (pairs("ab", "ab"), Choices(rename=("z=a",)), "“z=a” does not start with a predicted label"),
        (
            "label,a,b\n,1.5,2\n,2.5,1",
            Choices(true=("label",), unlabelled="count"),
            "whole of column “label”",
        ),
        (pairs("ab", "ab"), Choices(layout="matrix"), "whole counts"),
        (pairs("ab", "ab"), Choices(layout="cells"), "in the same shape"),
        ("[[9000000 1]\n [1 9000000]]", Choices(layout="matrix"), "1,000,000 rows"),
        ("y_true,y_pred,n\na,a,1.5\nb,a,2", Choices(count=("n",)), "whole numbers"),
    ],
)
def test_what_no_answer_can_mend_is_refused(text, choices, cause):
    with pytest.raises(ReadingError, match=cause) as caught:
        read_table(text, choices=choices)
    assert not isinstance(caught.value, Question)


@pytest.mark.parametrize("cells", ["57.1%,42.9%", "57.1,42.9"])
def test_a_percentage_gains_no_digits(cells):
    assert read_table(f"label,cat,dog\ncat,{cells}").table.scores.tolist() == [[0.571, 0.429]]
