import io
import json

import numpy as np
import openpyxl
import pandas as pd
import pytest

from explainer.evaluation.reading.choices import Choices
from explainer.evaluation.reading.reader import read_table
from explainer.evaluation.reading.results import Question, ReadingError
from explainer.evaluation.table import Scale
from tests.evaluation.reading.answering import tables_within_reach

# Every form below holds these four rows: right, right, wrong, right.
TRUTH, PREDICTED = [0, 1, 1, 0], [0, 1, 0, 0]
SCORES = [[2.5, -1.25], [0.125, 1.875], [0.75, 0.5], [-0.5, -1.5]]
FRAME = pd.DataFrame(SCORES, columns=["cat", "dog"]).assign(label=["cat", "dog", "dog", "cat"])
NUMBERED = FRAME.assign(label=TRUTH)[["label", "cat", "dog"]]
CSV = FRAME[["label", "cat", "dog"]].to_csv(index=False)
RECORDS = FRAME.to_dict("records")


def npy(array, **options):
    file = io.BytesIO()
    np.save(file, array, **options)
    return file.getvalue()


def npz(*arrays, **named):
    file = io.BytesIO()
    np.savez_compressed(file, *arrays, **named)
    return file.getvalue()


def xlsx(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def renamed(first, second):
    return CSV.replace("cat", first).replace("dog", second)


def answers(*sources):
    with pytest.raises(Question) as caught:
        read_table(*sources)
    return caught.value.answers


def refusal(*sources, **choices):
    with pytest.raises(ReadingError) as caught:
        read_table(*sources, choices=Choices(**choices))
    assert "\n" not in str(caught.value)
    return caught.value


ROWS = [list(FRAME.columns), *FRAME.to_numpy().tolist()]
SAME_TABLE = {
    "label last": FRAME.to_csv(index=False),
    "index": FRAME.to_csv(),
    "index saved twice": FRAME.rename_axis("Unnamed: 0").reset_index().to_csv(),
    "numeric id": NUMBERED.assign(id=[907, 12, 55, 3]).to_csv(index=False),
    "numeric id under any header": NUMBERED.assign(barcode=[907, 12, 55, 3]).to_csv(index=False),
    "counter under any header": NUMBERED.assign(k=[1, 2, 3, 4]).to_csv(index=False),
    "other numbers": NUMBERED.assign(fold=1, loss=9.5, correct=[1, 1, 0, 1]).to_csv(index=False),
    "predicted beside scores": FRAME.assign(pred=["cat", "dog", "cat", "cat"], conf=0.9).to_csv(),
    "prefixed among features": NUMBERED.rename(columns={"cat": "p_0", "dog": "p_1"}).assign(w=9.5).to_csv(),
    "unknown prefix": FRAME.rename(columns={"cat": "net.cat", "dog": "net.dog"}).to_csv(),
    "unknown label header": FRAME.rename(columns={"label": "animal"}).to_csv(),
    "one-hot in another order": "true_dog,true_cat,pred_cat,pred_dog\n"
    + "".join(f"{t},{1 - t},{a},{b}\n" for t, (a, b) in zip(TRUTH, SCORES, strict=True)),
    "get_dummies": pd.get_dummies(FRAME).to_csv(),
    "case and spaces": CSV.replace("label,cat,dog", " Label , CAT , Dog").replace("\ndog", "\n DOG "),
    "a full stop after a label": CSV.replace("\ndog,0.75", "\nDog.,0.75"),
    "titles": f"Run 7\nModel:,resnet\n\n{CSV}",
    "title as wide as the table": f"Model,resnet,2024\n{CSV}",
    "units": CSV.replace("dog\n", "dog\n,-,-\n", 1),
    "printed frame, copied from a web page": FRAME.to_string().replace(" ", "\xa0"),
    "empty rows": CSV.replace("\n", "\n,,\n\n"),
    "mean row": f"{CSV}mean,0.7,-0.1\n",
    "total under ids": NUMBERED.to_csv() + "Total,2,2.8,-0.3\n",
    "remark at the end": f"{CSV}\nExported by the lab on Monday\n",
    "comment": CSV.replace("\ndog,0.75", "\n# second batch\ndog,0.75"),
    "repeated header": CSV.replace("\ndog,0.75", "\nlabel,cat,dog\ndog,0.75"),
    "decimal commas": FRAME.to_csv(sep=";", decimal=","),
    "quoted decimal commas": FRAME.to_csv(decimal=","),
    "decimal commas and spaces": FRAME[["label", "cat", "dog"]].to_csv(sep=" ", decimal=",", index=False),
    "typeset minus": CSV.replace("-", "−"),
    "old Mac line ends": CSV.replace("\n", "\r").encode(),
    "R": FRAME.set_axis(list("abcd")).to_csv(sep=" ", index_label=False, quoting=2),
    "markdown": "| label | cat | dog |\n|---|--:|--:|\n"
    + "".join(f"| {r['label']} | {r['cat']} | {r['dog']} |\n" for r in RECORDS),
    "savetxt with header": "# label cat dog\n" + NUMBERED.to_csv(sep=" ", index=False, header=False),
    "printed frame": FRAME.to_string(),
    "printed frame, named index": FRAME.rename_axis("id").to_string(),
    "printed frame, spaced names": FRAME.replace("cat", "fried egg")
    .rename(columns={"cat": "fried egg"})
    .to_string(),
    **{
        f"to_json {way}": FRAME.to_json(orient=way)
        for way in ("records", "columns", "index", "split", "table")
    },
    "JSON Lines": FRAME.to_json(orient="records", lines=True),
    "JSON envelope": json.dumps({"model": "resnet", "results": RECORDS}),
    "JSON in a fence": f"```json\n{json.dumps(RECORDS)}\n```",
    "JSON under a comment": f"// run 7\n{json.dumps(RECORDS)}",
    "JSON rows": json.dumps(ROWS),
    "JSON score lists": json.dumps([{"label": t, "logits": s} for t, s in zip(TRUTH, SCORES, strict=True)]),
    "JSON score dicts": json.dumps(
        [{"label": r.pop("label"), "scores": r} for r in FRAME.to_dict("records")]
    ),
    "JSON class names": json.dumps({"labels": ["cat", "dog"], "y_true": list(FRAME.label), "y_pred": SCORES}),
    "lists in cells": pd.DataFrame({"label": TRUTH, "logits": list(np.array(SCORES))}).to_csv(),
    "Python dict": repr({"y_pred": np.array(SCORES), "y_true": np.array(TRUTH)}),
    "script": f"import torch\nlogits = torch.tensor({SCORES})\nlabels = torch.tensor({TRUTH})\nx = y[0]",
    "prompt": f">>> y_true\n{np.array(TRUTH)!r}\n>>> y_pred\n{np.array(SCORES)!r}",
    "headed printouts": f"Predicted scores:\n{np.array(SCORES)}\nTrue labels: {np.array(TRUTH)}",
    "sections": "y_true: 0 1 1 0\ny_pred:\n" + FRAME[["cat", "dog"]].to_csv(index=False, header=False),
    "two printouts": f"{np.array(TRUTH)}\n{np.array(SCORES)}",
    "npz": npz(y_true=TRUTH, y_pred=SCORES),
    "npz unnamed": npz(TRUTH, SCORES),
    "xlsx, cover sheet": xlsx(About=[["Run 7"], ["by the lab"]], Data=[[], *([None, *r] for r in ROWS)]),
    "pair, labels along a line": ("0, 1, 1, 0", json.dumps(SCORES)),
    "pair, tensors": (
        "tensor([0, 1, 1, 0], device='cuda:0')",
        f"tf.Tensor(\n{np.array(SCORES)}, shape=(4, 2), dtype=float32)",
    ),
    "pair, column-major big-endian npy": (npy(TRUTH), npy(np.asfortranarray(SCORES, ">f4"))),
    "pair, pandas's own headers": (pd.Series(TRUTH).to_csv(), pd.DataFrame(SCORES).to_csv(index=False)),
    "pair, printed series": (str(FRAME.label), FRAME[["cat", "dog"]].to_string()),
    "pair, ids in another order": (
        FRAME[["label"]].rename_axis("id").to_csv(),
        FRAME[["cat", "dog"]].rename_axis("id")[::-1].to_csv(),
    ),
    "pair, named the other way round": (f"y_pred = {SCORES}", f"y_true = {TRUTH}"),
}


@pytest.mark.parametrize("form", SAME_TABLE)
def test_forms_of_one_table(form):
    sources = SAME_TABLE[form]
    table = read_table(*(sources if isinstance(sources, tuple) else [sources])).table
    assert (table.truth.tolist(), table.scores.tolist()) == (TRUTH, SCORES)


@pytest.mark.parametrize(
    "text",
    [
        NUMBERED.to_csv(index=False, header=False),
        NUMBERED.to_csv(header=False),
        pd.DataFrame(np.hstack([np.eye(2)[TRUTH], SCORES])).to_csv(index=False, header=False),
        FRAME.assign(label=TRUTH).to_csv(),
    ],
)
def test_columns_that_nothing_names_are_asked_for(text):
    assert answers(text)
    table = tables_within_reach(text)[0]
    assert (table.truth.tolist(), table.scores.tolist()) == (TRUTH, SCORES)


@pytest.mark.parametrize(
    "names",
    [
        ("NA", "None"),
        ("nan", "null"),
        ("1", "0"),
        ("2", "1"),
        ("007", "10"),
        ("true", "false"),
        ("target", "other"),
        ("time", "id"),
        ("total", "average"),
        ("a", "A"),
        ("p_a", "p_b"),
        ("#1", "#2"),
    ],
)
def test_awkward_class_names_are_names(names):
    table = read_table(renamed(*names)).table
    assert (table.classes, table.truth.tolist(), table.scores.tolist()) == (names, TRUTH, SCORES)


@pytest.mark.parametrize("names", [("left", "right"), ("no", "yes"), ("walk", "run")])
def test_a_class_may_be_named_like_an_id_or_a_flag(names):
    table = read_table(NUMBERED.set_axis(["label", *names], axis=1).to_csv()).table
    assert (table.classes, table.scores.tolist()) == (names, SCORES)


def test_reference_tables(cases):
    causes = {
        "truncated": "cut short by “...”",
        "row_mismatch": "y_true has 12 rows but y_pred has 11",
        "missing_cell": "Row 5, column “pred_dog” is empty",
    }
    for names, expected in json.loads((cases / "tables" / "expected.json").read_text()).items():
        paths = [cases / "tables" / name for name in names.split(" + ")]
        if isinstance(expected, str):
            assert next(cause for key, cause in causes.items() if key in names) in str(refusal(*paths))
        else:
            reading = read_table(*paths)
            assert (reading.table.correct, len(reading.table)) == (12 * expected, 12), names


def test_reference_arrays(cases):
    for case in json.loads((cases / "accuracy.json").read_text())["cases"]:
        text = json.dumps({key: case[key] for key in ("y_true", "y_pred", "sample_weight") if key in case})
        if case["name"] == "one_class_column":
            assert [each.choices.scale for each in answers(text)] == ["probabilities", "logits"]
        elif isinstance(case["expect"], str):
            words = (
                "swapped",
                "NaN",
                "negative",
                "one 1",
                "no 1",
                "masked",
                "at 1",
                "differ",
                "no rows",
                "zero",
            )
            assert next(word for word in words if word in case["expect"]) in str(refusal(text)), case["name"]
        else:
            reading = read_table(text)
            accuracy = reading.weighted_accuracy if "sample_weight" in case else reading.table.accuracy
            assert accuracy == pytest.approx(case["expect"]), case["name"]


@pytest.mark.parametrize(
    ("pattern", "correct", "rows"),
    [("cifar10*", 9294, 10_000), ("imdb*", 22_394, 25_000), ("*.csv", 9356, 10_000)],
)
def test_published_predictions(shared_data, pattern, correct, rows):
    reading = read_table(*sorted((shared_data / "predictions").glob(pattern)))
    assert (reading.table.correct, len(reading.table)) == (correct, rows)


@pytest.mark.parametrize(
    "sources",
    [
        ["true,pred\ncat,cat\ndog,dog\ndog,cat\ncat,cat"],
        ["Predicted Label;Actual\nCat;cat\nDog;dog\nCat;dog\nCat;cat"],
        ["y_true,y_pred,confidence\n0,0,1\n1,1,1\n1,0,0\n0,0,1"],
        ["y_true,y_pred,width,height\n0,0,1.5,2.5\n1,1,1.5,2.5\n1,0,1.5,2.5\n0,0,1.5,2.5"],
        ["y_true,y_pred\nFalse,0\nTrue,1\nTrue,0\nFalse,0"],
        ["NA\nNone\nNone\nNA", "NA\nNone\nNA\nNA"],
        ["fried egg\nmug\nmug\nfried egg", "['fried egg' 'mug' 'fried egg' 'fried egg']"],
        [npy(np.eye(2, dtype=bool)[TRUTH]), npy(PREDICTED)],
        [npy(["cat", "dog", "dog", "cat"]), "cat, dog, cat, cat"],
    ],
)
def test_true_and_predicted_labels(sources):
    table = read_table(*sources).table
    assert (table.truth.tolist(), table.predicted.tolist(), table.scores) == (TRUTH, PREDICTED, None)


@pytest.mark.parametrize("cells", [("0.9", "0.25"), ("90%", "25 %"), ("90", "25")])
def test_confidence(cells):
    table = read_table("label,pred,confidence\na,a,{}\nb,c,{}".format(*cells)).table
    assert table.confidence.tolist() == [0.9, 0.25]


def test_a_few_lone_scores_could_be_logits_but_many_could_not():
    text = "label,score\n0,0.1\n1,0.9\n1,0.5\n0,0.3"
    assert [table.predicted.tolist() for table in tables_within_reach(text)] == [PREDICTED, [1, 1, 1, 1]]
    assert read_table(text.replace("score", "probability")).table.predicted.tolist() == PREDICTED
    assert read_table(text + text[11:] * 2).table.predicted.tolist() == PREDICTED * 3
    assert read_table(text.replace("score", "logit")).table.scale == Scale.LOGITS
    assert read_table(text.replace("0.1", "-2")).table.scale == Scale.LOGITS
    assert "Row 1, column “score” is -2" in str(refusal(text.replace("0.1", "-2"), scale="probabilities"))


def test_a_few_rows_within_0_and_1_are_not_logits():
    assert read_table("label,a,b,c\na,.9,.8,.1\nb,.2,.3,.1").score_kind == "independent probabilities"


def test_a_label_beside_zero_scores_is_not_a_one_hot_row():
    assert read_table("label,logit_1,logit_b\n1,0,0").table.correct == 1


def test_among_many_classes_a_few_are_never_true():
    logits = np.random.default_rng(0).normal(size=(600, 100))
    truth = np.arange(600) % 49 * 2
    assert read_table(npy(truth), npy(logits)).table.correct == (logits.argmax(axis=1) == truth).sum()


def test_whole_scores_are_not_ids():
    table = read_table("id,y\n1,0\n2,1\n3,1", "[[2,1],[3,1],[0,1]]").table
    assert table.right.tolist() == [True, False, True]


def test_one_score_column_is_for_the_class_that_it_names():
    text = "label,{}\ncat,0.9\ndog,0.2\ndog,0.1"
    assert read_table(text.format("p_cat")).table.accuracy == 1
    assert read_table(text.format("p_dog")).table.accuracy == 0
    found = {table.classes: table.accuracy for table in tables_within_reach(text.format("prob"))}
    assert found == {("cat", "dog"): 0, ("dog", "cat"): 1}


@pytest.mark.parametrize("padding", ["-100.0", "-1.000000e+02", "−100", "(100)"])
def test_padding_is_left_out_however_it_is_written(padding):
    assert len(read_table(f"label,pred\n0,0\n{padding},1\n1,0").table) == 2


def test_one_column_of_decimal_commas_is_not_two_columns():
    assert read_table("0\n1\n1\n0", "prob\n0,12\n0,9\n0,45\n0").table.predicted.tolist() == PREDICTED


@pytest.mark.parametrize(
    ("sources", "cause"),
    [
        ([FRAME.set_axis(["logit_a", "logit_b", "y"], axis=1).assign(y=[1, 2, 2, 1]).to_csv()], "start at 1"),
        (["true,pred\n1,0\n2,1\n2,0\n1,0"], "start at 1"),
        ([json.dumps(SCORES), json.dumps(TRUTH)], "swapped"),
        ([npy(SCORES), npy(np.eye(2)[TRUTH])], "swapped"),
        (["[-0.1, 0.9, -0.4, -0.2]", "[0, 1, 1, 0]"], "swapped"),
        ([json.dumps({"y_true": SCORES, "y_pred": TRUTH})], "swapped"),
        ([json.dumps(list(FRAME.label)), json.dumps(SCORES)], "score columns have none"),
        ([json.dumps(list(FRAME.label)), json.dumps(PREDICTED)], "holds names, but"),
    ],
)
def test_the_first_answer_puts_it_right(sources, cause):
    error = refusal(*sources)
    assert cause in str(error)
    table = read_table(*sources, choices=error.answers[0].choices).table
    assert (table.truth.tolist(), table.predicted.tolist()) == (TRUTH, PREDICTED)


@pytest.mark.parametrize(
    ("sources", "fractions"),
    [
        ([FRAME.assign(bird=[9.5, -9.5, -9.5, -9.5]).to_csv()], ["2/4", "3/4"]),
        (["label,a,b\n0,1,2.5\n1,0,1.5\n1,1,0.5\n0,0,2.5"], ["2/4", "1/4"]),
        ([FRAME.assign(pred="dog").to_csv()], ["3/4", "2/4"]),
        (["label,a,b,c\n" + "1,.5,.3,.2\n2,.2,.5,.3\n" * 3], ["0/6", "6/6"]),
        (["label,pred\ncat,cat\nNA,dog"], ["1/2", "1/1"]),
        (["label,svm,forest\na,a,b\nb,b,b\na,a,a"], ["3/3", "2/3"]),
        (["label,pred_svm,pred_forest\n0,0,1\n1,1,1\n0,0,0\n1,1,1"], ["4/4", "3/4"]),
        (["label,fixed_label,pred\na,a,a\nb,a,b\nb,b,b\nb,b,a"], ["3/4", "2/4"]),
        (["label,pred\na,A\nA,A\na,a\nb,b"], ["4/4", "3/4"]),
        ([xlsx(A=ROWS, B=ROWS[:3])], ["3/4", "2/2"]),
        ([pd.Series(TRUTH).to_csv(index=False), pd.Series(PREDICTED).to_csv(index=False)], ["4/5", "3/4"]),
    ],
)
def test_readings_that_differ_are_a_question_and_each_answer_settles_it(sources, fractions):
    assert answers(*sources)
    assert [f"{table.correct}/{len(table)}" for table in tables_within_reach(*sources)] == fractions


@pytest.mark.parametrize(
    ("sources", "message"),
    [
        ([""], "no rows"),
        (["\t"], "no rows"),
        (["label,cat,dog\n"], "no rows"),
        (["hello"], "Only one column"),
        (["label\ncat\ndog"], "no predictions"),
        ([npy(np.eye(2)[TRUTH])], "no predictions"),
        (["true_a,true_b,pred_a,pred_b"], "no rows"),
        (["[[[]]]"], "shape"),
        ([CSV.replace(",0.5\n", "\n")], "Row 3, column “dog” is empty"),
        (["label,cat,dog\ncat,0.9,\ndog,0.2,"], "The whole of column “dog” is empty"),
        (["label,cat,dog\ncat,0.9\ndog,0.2"], "The whole of column “dog” is empty"),
        (["label,p_0,p_1\n-100,.5,1\n,,\n0,.5,2\n1,x,.5"], "Row 4, column “p_0”"),
        (["id,y\n1,a\n2,b\n3,a", "id,a,b\n3,nan,.1\n1,.2,.8\n2,.3,.7"], "Row 1, column “a” of y_pred"),
        ([xlsx(A=[["y_true"], [0], [1]], B=[["y_pred"], [0], [1]])], "“B”: only one is read"),
        ([CSV.replace(",0.5\n", ",0,5\n")], "Row 3 has more cells than the header"),
        ([CSV.replace(".", ",")], "Row 1 has more cells than the header"),
        ([CSV.replace("\ndog,0.75", "\n...\ndog,0.75")], "cut short by “...”"),
        ([f"{CSV}cat\n"], "Row 5, column “cat” is empty"),
        ([f"{CSV},0.7,0.1\n"], "Row 5, column “label”: the label is empty"),
        ([CSV.replace("0.75", "n/a")], "Row 3, column “cat”: “n/a” is not a number"),
        ([CSV.replace("0.75", '"1,234"')], "could be a decimal or a number of thousands"),
        ([CSV.replace("\ndog,0.75", "\ndgo,0.75")], "Row 3, column “label”: the label “dgo” is none of"),
        (["label,score\na,0.1\nb,0.2\nc,0.3"], "only two classes"),
        (["true_a,true_b,pred_a,pred_c\n0,1,.3,.7\n1,0,.3,.7"], "the label “b” is none of"),
        (["[0, 1]", "[[1, 2], [3]]"], "y_pred: Row 2 of the array has 1 values but row 1 has 2"),
        (["[0, 1]", "[[1, 2], [3, 4"], "never closed"),
        (["y_true = [0] * 2\ny_pred = [0, 1]"], "Line 1 calculates"),
        (["[0, 1]", "[open('x'), 1]"], "code is never run"),
        (["id,label\n1,a\n2,b", "id,pred\n1,a\n3,b"], "“2” is not in y_pred"),
        ([npy(np.array([{}]), allow_pickle=True)], "never unpickled"),
        ([npy(SCORES)[:-8]], "cut off"),
        ([npy(["ab", "cd"])[:-4] + b"true"], "damaged"),
        (["   label  a  \\\n0    cat  1"], "do not match"),
        ([xlsx(A=ROWS)[:500]], "damaged"),
        ([b"\x89PNG\r\n\x1a\n" + bytes(40)], "not a table"),
    ],
)
def test_refusals_say_where_and_why(sources, message):
    assert message in str(refusal(*sources))


def test_a_refusal_lists_the_columns_so_that_they_can_be_chosen():
    text = "a,b,c\n0,3,1\n1,0,2\n1,4,2\n0,5,1"
    assert list(refusal(text).roles) == ["a", "b", "c"]
    table = read_table(text, choices=Choices(true=("a",), score=("b..c",))).table
    assert table.right.tolist() == [True, True, False, True]
    assert "no single column “z”" in str(refusal(text, true=("z",)))


@pytest.mark.parametrize(
    ("choices", "order"),
    [({}, [0, 1, 2]), ({"classes": ("c", "a", "b")}, [2, 0, 1]), ({"score": ("a", "b")}, [0, 1])],
)
def test_a_long_csv_keeps_each_score_in_its_column(choices, order):
    values = np.random.default_rng(0).normal(size=(5000, 3))
    names = "abc"[: len(order)] * 2500
    rows = zip(values.tolist(), names, strict=False)
    text = "a,label,b,c\n" + "".join(f"{a},{name},{b},{c}\n" for (a, b, c), name in rows)
    assert np.array_equal(read_table(text, choices=Choices(**choices)).table.scores, values[:, order])


def test_text_is_read_to_the_last_bit():
    values = np.random.default_rng(0).normal(size=(500, 2)) * 10.0 ** np.arange(-250, 250)[:, None]
    text = "label,a,b\n" + "".join(f"a,{a!r},{b!r}\n" for a, b in values.tolist())
    assert np.array_equal(read_table(text).table.scores, values)


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_an_accent_far_into_a_file(encoding):
    text = "label,pred\n" + "cat,cat\n" * 40_000 + "bébé,bébé\n"
    assert read_table(text.encode(encoding)).table.classes == ("bébé", "cat")
