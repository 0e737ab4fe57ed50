"""One model's results as other tools and people write them. The answer is counted here, with NumPy."""

import json

import numpy as np
import pandas as pd
import pytest

from explainer.evaluation.reading.reader import read_table
from explainer.evaluation.reading.results import Question, ReadingError
from tests.evaluation.reading.answering import fractions_within_reach

RANDOM, ROWS = np.random.default_rng(3), 40
NAMES = np.array(["ash", "elm", "oak"])
TRUTH = RANDOM.integers(3, size=ROWS)
LOGITS = (RANDOM.normal(size=(ROWS, 3)) + 1.2 * np.eye(3)[TRUTH]).round(4)
SHARES = (np.exp(LOGITS) / np.exp(LOGITS).sum(axis=1, keepdims=True)).round(4)
GUESS, BEST = LOGITS.argmax(axis=1), SHARES.max(axis=1)
TRUE_NAMES, GUESSED_NAMES = NAMES[TRUTH], NAMES[GUESS]
FILES = np.array([f"img_{number}.jpg" for number in RANDOM.permutation(900)[:ROWS]])
IDS, SHUFFLE = RANDOM.permutation(5000)[:ROWS], RANDOM.permutation(ROWS)
FEATURES = {
    "width": RANDOM.normal(5, 1, ROWS).round(1),
    "income": RANDOM.normal(5e4, 1e4, ROWS).round(2),
    "sex": RANDOM.integers(2, size=ROWS),
}
# A binary model that is right in the same rows.
YES = RANDOM.integers(2, size=ROWS)
SAID_YES = np.where(GUESS == TRUTH, YES, 1 - YES)
P_YES = (0.5 + (SAID_YES - 0.5) * RANDOM.uniform(0.05, 0.95, ROWS)).round(3)
CORRECT = int((GUESS == TRUTH).sum())


def csv(columns, order=slice(None), **options):
    return pd.DataFrame(columns).iloc[order].to_csv(**{"index": False} | options)


def each_class(pattern, values=SHARES, names=NAMES):
    return {pattern.format(name): column for name, column in zip(names, values.T, strict=True)}


def lines(values):
    return "\n".join(map(str, values))


SOLUTION = csv({"id": IDS, "target": TRUTH})
PAIRS = {"y_true": TRUE_NAMES, "y_pred": GUESSED_NAMES}
PLAIN = {
    "to_html": pd.DataFrame(PAIRS).to_html(),
    "its own accuracy below": f"{csv(PAIRS)}Test accuracy: {CORRECT / ROWS:.0%}",
    "IPython": f"In [1]: results\nOut[1]: \n{pd.DataFrame(PAIRS)}\n\nIn [2]: ",
    "sqlite": f"sqlite> SELECT * FROM r;\n{csv(PAIRS, sep='|')}sqlite> ",
    "R's console": f"> test$class\n [1] {' '.join(TRUE_NAMES)}\n> pred\n [1] {' '.join(GUESSED_NAMES)}\n> ",
    "a log": f"[main] INFO actual: {TRUTH.tolist()}\n[main] INFO predicted: {GUESS.tolist()}",
    "names with no colon": f"y_test {TRUTH.tolist()}\ny_pred {GUESS.tolist()}",
    "values in quotes": lines(map('<row actual="{}" predicted="{}"/>'.format, *PAIRS.values())),
    "plus signs": csv({"truth": np.where(YES, "+1", "-1"), "prediction": 2.0 * SAID_YES - 1}),
    "itertuples": lines(pd.DataFrame(PAIRS).itertuples()),
    "sentences from a loop": lines(map("It predicted {1} and the true label is {0}".format, *PAIRS.values())),
    "R": f"actual <- c{tuple(TRUE_NAMES.tolist())}\npred <- factor(c{tuple(GUESSED_NAMES.tolist())})",
    "a tibble": "# A tibble: 40 × 2\n   truth .pred_class\n   <fct> <fct>\n"
    + lines(map("{:2} {:5} {}".format, range(1, 41), *PAIRS.values())),
    "polars": "shape: (40, 2)\n┌───┬───┐\n│ y_true ┆ y_pred │\n│ --- ┆ --- │\n│ cat ┆ cat │\n╞═══╪═══╡\n"
    + lines(map("│ {} ┆ {} │".format, *PAIRS.values())).replace("oak", "cat")
    + "\n└───┴───┘",
    "a box": pd.DataFrame(PAIRS).replace("oak", "cat").to_markdown(tablefmt="fancy_grid", index=False),
    "MATLAB": lines(
        f">> {name}\n\n{name} =\n\n  40×1 categorical array\n\n{lines(np.char.add('     ', values))}\n"
        for name, values in (("YPred", GUESSED_NAMES), ("YTest", TRUE_NAMES))
    ),
    "an array and a frame of shares": (str(TRUTH), pd.DataFrame(SHARES).to_string()),
    "a series without its last line": (pd.Series(TRUTH[:], IDS).to_string(), str(GUESS)),
    "a transposed printout": pd.DataFrame(PAIRS).T.to_string(),
    "PyTorch's tutorial": f"GroundTruth:  {' '.join(TRUE_NAMES)}\nPredicted:  {' '.join(GUESSED_NAMES)}",
    "an array, then a series": f"{GUESS}\n{pd.Series(TRUTH, IDS)}",
    **{
        style: pd.DataFrame(PAIRS).to_markdown(tablefmt=style)
        for style in ("grid", "psql", "rst", "plain", "html", "latex")
    },
    "top three": csv(
        {"label": TRUE_NAMES}
        | each_class("top{}", NAMES[np.argsort(-LOGITS)], "123")
        | each_class("top{}_prob", -np.sort(-SHARES), "123")
    ),
    "SAS": csv({"_FROM_": TRUE_NAMES, "_INTO_": GUESSED_NAMES} | each_class("IP_{}")),
    "many flags before a label": csv(
        {f"flag {name}": np.roll(YES, at + 1) for at, name in enumerate(NAMES)}
        | {"age": IDS % 70, "label": YES, "prob": P_YES}
    ),
    "a tuned threshold": csv({"y": YES, "pred": SAID_YES, "prob_0": 1 - P_YES / 3, "prob_1": P_YES / 3}),
    "H2O": csv({"species": TRUE_NAMES, "predict": GUESSED_NAMES} | each_class("{}")),
    "H2O, binary": csv({"label": YES, "predict": SAID_YES, "p0": 1 - P_YES, "p1": P_YES}),
    "mlr3": csv({"row_ids": IDS, "truth": TRUE_NAMES, "response": GUESSED_NAMES} | each_class("prob.{}")),
    "Spark": csv({"label": TRUTH * 1.0, "probability": list(map(str, SHARES.tolist())), "prediction": GUESS}),
    "Azure": csv(
        {"class": TRUE_NAMES}
        | each_class('Scored Probabilities for Class "{}"')
        | {"Scored Labels": GUESSED_NAMES}
    ),
    "KNIME": csv(
        {"row ID": FILES, "tree": TRUE_NAMES}
        | each_class("P (tree={})")
        | {"Prediction (tree)": GUESSED_NAMES}
    ),
    "RapidMiner": csv(
        FEATURES | {"tree": TRUE_NAMES} | each_class("confidence({})") | {"prediction(tree)": GUESSED_NAMES},
        sep=";",
    ),
    "Ludwig": csv({"label": TRUE_NAMES} | each_class("label_probabilities_{}") | {"label_probability": BEST}),
    "Keras": csv({"Filename": FILES, "Actual": TRUE_NAMES, "Predictions": GUESSED_NAMES}, index=True),
    "features, then labels": csv(FEATURES | {"y_test": YES, "y_pred": SAID_YES, "y_prob": P_YES}),
    "a bare sum below": csv({"Actual": YES, "Predicted": SAID_YES}) + f"{YES.sum()},{SAID_YES.sum()}",
    "full-width digits": csv({"label": TRUE_NAMES} | each_class("{}", LOGITS)).translate(
        {ord(each): ord(each) + 0xFEE0 for each in "0123456789.-"}
    ),
    "age groups": csv({"true_age_group": TRUTH, "predicted_age_group": GUESS}),
    "two eyes a patient": csv({"patient_id": np.arange(ROWS) // 2, "eye": ["L", "R"] * 20, **PAIRS}),
    "a count of right rows below": csv(PAIRS) + f"Correct,{CORRECT}\nScore:,{CORRECT}/{ROWS}",
    "a merged heading over the header": ",Probability,,\n" + csv({"True": TRUE_NAMES} | each_class("{}")),
    "folds": csv({"fold": np.arange(ROWS) % 4, "label": TRUTH, "pred": GUESS}),
    "one model, named": csv({"model": "svm", "id": IDS, "label": TRUTH, "pred": GUESS}),
    "numbered along three lines": lines(
        f"{name},{','.join(map(str, values))}"
        for name, values in {"Sample": range(1, ROWS + 1), "Actual": TRUTH, "Predicted": GUESS}.items()
    ),
    "many classes": csv({"label": IDS, "pred": np.where(GUESS == TRUTH, IDS, IDS + 1)}),
    "features, then shares": csv(FEATURES | {"target": TRUTH} | each_class("class_{}", names=range(3))),
    "numbers and names": csv(
        {"label": TRUTH, "label_name": TRUE_NAMES, "pred": GUESS, "pred_name": GUESSED_NAMES}
    ),
    "a flag for right rows": csv(PAIRS | {"is_correct": GUESS == TRUTH, "loss": -np.log(BEST)}),
    "sentences": csv({"text": [f'He said "no, {i}"\nand left; ok' for i in IDS], **PAIRS}),
    "percentages": csv({"Actual": TRUE_NAMES} | each_class("{} (%)", (100 * SHARES).round(1))),
    "log shares": csv({"gold": TRUTH} | each_class("logprob_{}", np.log(SHARES), range(3))),
    "annotators": json.dumps(
        {
            "gold_label": list(TRUE_NAMES),
            "labels_given": [[each] * 2 for each in TRUE_NAMES],
            "pred": list(GUESSED_NAMES),
        }
    ),
    "scores by file": (
        json.dumps(dict(zip(FILES, TRUTH.tolist(), strict=True))),
        json.dumps(dict(zip(FILES[SHUFFLE], SHARES[SHUFFLE].tolist(), strict=True))),
    ),
    "booleans": csv({"is_fraud": YES == 1, "fraud_probability": P_YES}),
    "a margin": csv({"y": 2 * YES - 1, "decision_function": P_YES - 0.5}),
    "Trainer": f"PredictionOutput(predictions={LOGITS!r}, label_ids={TRUTH!r}, metrics={{'test_loss': 0.4}})",
    "to_string without an index": pd.DataFrame(PAIRS | {"p": BEST}).to_string(index=False),
    "colours": "\x1b[1my_true,y_pred\x1b[0m\n"
    + csv(PAIRS, header=False).replace("oak", "\x1b[32moak\x1b[0m"),
    "a short Markdown rule": "|True|Predicted|\n|:-|-:|\n" + lines(map("|{}|{}|".format, *PAIRS.values())),
    "bytes and lists of one": csv(
        {"y_true": [name.encode() for name in TRUE_NAMES], "y_pred": GUESSED_NAMES[:, None].tolist()}
    ),
    "typed along two lines": f"true: {', '.join(TRUE_NAMES)}\npredicted: {', '.join(GUESSED_NAMES)}",
    "a copy of the truth": csv({"label": TRUTH, "target": TRUTH, "pred": GUESS}),
    "savetxt, two lines of header": "# run 7\n# true pred\n" + csv(PAIRS, sep=" ", header=False),
    "savetxt, a comment": (lines(TRUTH), "# my logits\n" + csv(LOGITS, sep=" ", header=False)),
    "actual and predicted along two lines": f"Actual: {' '.join(map(str, TRUTH))}\n"
    f"Predicted: {' '.join(map(str, GUESS))}",
    "transposed, without an index": pd.DataFrame({"actual": TRUE_NAMES, "predicted": GUESSED_NAMES}).T.to_csv(
        header=False
    ),
    "a title that speaks of predictions": "Test predictions\nactual predicted\n"
    + csv(PAIRS, sep=" ", header=False),
    "transposed": pd.DataFrame(PAIRS).T.to_csv(),
    "Excel's separator line": "sep=;\n" + csv(PAIRS, sep=";"),
    "submission of shares": (SOLUTION, csv({"id": IDS} | each_class("class_{}", names=range(3)), SHUFFLE)),
    "submission of a probability": (
        csv({"id": IDS, "target": YES}),
        csv({"id": IDS, "target": P_YES}, SHUFFLE),
    ),
    "one-hot solution": (
        csv({"image": FILES} | each_class("{}", np.eye(3, dtype=int)[TRUTH])),
        csv({"image": FILES} | each_class("{}"), SHUFFLE),
    ),
    "the test set and a submission": (
        csv({"PassengerId": IDS, "Survived": YES} | FEATURES),
        csv({"PassengerId": IDS, "Survived": SAID_YES}, SHUFFLE),
    ),
    "lists of files": tuple(
        csv({"a": FILES, "b": values}, order, sep=" ", header=False)
        for values, order in ((TRUTH, slice(None)), (GUESS, SHUFFLE))
    ),
    "labels by file": (
        json.dumps(dict(zip(FILES, TRUE_NAMES, strict=True))),
        json.dumps(dict(zip(FILES[SHUFFLE], GUESSED_NAMES[SHUFFLE], strict=True))),
    ),
    "a split's index and a fresh one": (pd.Series(TRUTH, IDS, name="y").to_csv(), pd.Series(GUESS).to_csv()),
    "times as ids": (csv({"t": IDS / 8, "label": TRUTH}), csv({"t": IDS / 8, "pred": GUESS}, SHUFFLE)),
    "ids headed like labels": (
        csv({"target_id": IDS, "y": TRUTH}),
        csv({"target_id": IDS, "pred": GUESS}, SHUFFLE),
    ),
    "fastText": tuple(lines(f"__label__{name}" for name in each) for each in (TRUE_NAMES, GUESSED_NAMES)),
    "LIBSVM": (lines(2 * YES - 1), lines(2 * SAID_YES - 1)),
    "a pipeline": (
        json.dumps(TRUTH.tolist()),
        repr(
            [{"label": f"LABEL_{g}", "score": p} for g, p in zip(GUESS.tolist(), BEST.tolist(), strict=True)]
        ),
    ),
    "R's write.csv": tuple(
        pd.Series(each, range(1, ROWS + 1), name="x").to_csv(quoting=2)
        for each in (TRUE_NAMES, GUESSED_NAMES)
    ),
}
UNCLEAR = {
    "a word and its two tags": lines(map("word {} {}".format, *PAIRS.values())),
    "PyCaret 3": csv(
        FEATURES | {"tree": TRUE_NAMES, "prediction_label": GUESSED_NAMES, "prediction_score": BEST}
    ),
    "features, then a probability": csv({"age": IDS % 70, "width": BEST, "churn": YES, "proba": P_YES}),
    "a model's name over 0s and 1s": csv({"label": YES, "resnet": SAID_YES}),
    "classes that are never true": (str(TRUTH.tolist()), str(np.c_[LOGITS, LOGITS - 9].tolist())),
    "German": csv({"Bild": FILES, "Klasse": TRUE_NAMES, "Vorhersage": GUESSED_NAMES}, sep=";"),
    "French": csv({"vrai": TRUE_NAMES, "prédit": GUESSED_NAMES, "proba": BEST}, sep=";", decimal=","),
    "a language model's log": lines(
        json.dumps({"id": int(i), "question": f"Tree {i}?", "answer": t, "model_answer": g, "tokens": [1, 2]})
        for i, t, g in zip(IDS, TRUE_NAMES, GUESSED_NAMES, strict=True)
    ),
    "R's write.table": pd.DataFrame({"truth": TRUE_NAMES, "response": GUESSED_NAMES}, FILES).to_csv(
        sep=" ", index_label=False, quoting=2
    ),
    "losses": csv({"label": TRUE_NAMES} | each_class("{}_loss", -np.log(SHARES))),
    "distances that do not say so": csv({"label": TRUE_NAMES} | each_class("{}", 1 - SHARES)),
    "an array of distances": json.dumps({"labels": TRUTH.tolist(), "distances": (9 - LOGITS).tolist()}),
    "a score for a class that has a number": csv({"label": YES, "p_cat": 1 - P_YES}),
    "ids in folders": (
        csv({"f": np.char.add("val/", FILES), "label": TRUTH}),
        csv({"g": FILES, "pred": GUESS}),
    ),
    "a feature headed class": csv({"class": TRUTH + 1, "survived": YES, "predicted": SAID_YES}),
    "two models": csv({"label": TRUE_NAMES, "resnet": GUESSED_NAMES, "vit": GUESSED_NAMES[::-1]}),
    "two binary models": csv({"label": YES, "svm_score": P_YES[::-1], "forest_score": P_YES}),
    "a measurement beside logits": csv({"label": TRUTH} | each_class("{}", LOGITS) | {"size": BEST + 9}),
    "whole percentages": csv({"label": YES, "score": np.ceil(100 * P_YES).astype(int)}),
    "a shuffled index": (pd.Series(TRUTH, SHUFFLE, name="y").to_csv(), pd.Series(GUESS).to_csv()),
    "ids spelled in two ways": (csv({"file": FILES, "label": TRUTH}), csv({"id": IDS, "pred": GUESS})),
}


def read(sources):
    return read_table(*(sources if isinstance(sources, tuple) else [sources]))


@pytest.mark.parametrize("tool", PLAIN)
def test_a_plain_file_needs_no_question(tool):
    table = read(PLAIN[tool]).table
    assert (table.correct, len(table)) == (CORRECT, ROWS)


@pytest.mark.parametrize("kind", UNCLEAR)
def test_an_unclear_file_gets_a_question_with_the_right_answer(kind):
    sources = UNCLEAR[kind] if isinstance(UNCLEAR[kind], tuple) else [UNCLEAR[kind]]
    with pytest.raises(Question):
        read_table(*sources)
    assert (CORRECT, ROWS) in fractions_within_reach(*sources)


@pytest.mark.parametrize(
    "columns",
    [
        {"id": IDS} | each_class("prob_{}"),
        {"file": FILES, "prediction": GUESSED_NAMES, "confidence": BEST},
        {"file": FILES, "split": "test", "age": IDS % 70, "pred": GUESS},
        {"text": FILES, "label": np.where(SAID_YES, "POSITIVE", "NEGATIVE"), "score": 0.5 + BEST / 2},
    ],
)
def test_predictions_alone_give_no_number(columns):
    with pytest.raises(ReadingError, match="true classes"):
        read(csv(columns))


@pytest.mark.parametrize(
    ("sources", "cause"),
    [
        (pd.crosstab(TRUE_NAMES, GUESSED_NAMES).mul(9).to_csv(), "confusion matrix"),
        (pd.DataFrame(PAIRS).value_counts().to_csv(), "how many examples"),
        (csv({"y_true": 2 * YES - 1, "y_pred": SAID_YES}), "different labels"),
        (csv({"y_true": LOGITS[:, 0], "y_pred": LOGITS[:, 1]}), "regression"),
        (csv({"actual": IDS, "predicted": IDS + 1.5}), "regression"),
        ("class,precision,recall,f1\n0,0.9,0.8,0.85\n1,0.7,0.75,0.72\n2,0.6,0.9,0.72", "report of metrics"),
        ("true,pred\ncat|dog,dog|cat\ncat,cat\ndog,cat", "several classes"),
        ('labels,preds\n"[0, 1]",[0]\n[1],[1]\n[0],"[1, 0]"', "several classes"),
        ("true,pred\ncat,cat\ndog,NA\ndog,dog", "missing"),
        ("true,pred\ncat,cat\ndog,None\ndog,dog", "missing"),
        ("label,smoker,prob\n0,1,0.2\n1,0,0.9\n2,1,0.8\n1,1,0.7", "Which column"),
        ("label,flag\n0,1\n1,0\n2,1\n1,1", "Which column"),
        (csv({"sex": FEATURES["sex"], "age": IDS % 70, "label": YES}), "Which column"),
        (csv({"smoker": FEATURES["sex"], "label": YES}), "Which column"),
        (
            csv({"smoker": np.where(FEATURES["sex"], "yes", "no"), "label": np.where(YES, "yes", "no")}),
            "Which column",
        ),
        (csv(FEATURES | {"prediction": SAID_YES}), "Which column"),
        ((str(TRUTH.tolist()), str(np.c_[LOGITS, LOGITS + 1][SHUFFLE].tolist())), "Which column"),
        ((str(TRUTH.tolist()), str(LOGITS.T.tolist())), "transpose"),
        (csv({"actual": IDS, "predicted": IDS + 10 * TRUTH + 5}), "regression"),
        (pd.crosstab(TRUE_NAMES, GUESSED_NAMES, normalize="index").to_csv(), "confusion matrix"),
        (",no,yes\nno,0.9,0.1\nyes,0.2,0.8", "confusion matrix"),
        ("[[19  4]\n [ 2 15]]", "confusion matrix"),
        (",Predicted Yes,Predicted No\nActual Yes,40,10\nActual No,5,45", "confusion matrix"),
        (str(pd.crosstab(TRUE_NAMES, GUESSED_NAMES)), "confusion matrix"),
        (csv({"epoch": np.repeat([1, 2], ROWS), "label": [*TRUTH] * 2, "pred": [*GUESS, *TRUTH]}), "“epoch”"),
        (
            csv({"net": ["a", "b"] * ROWS, "id": IDS.repeat(2), "y": YES.repeat(2), "prob": P_YES.repeat(2)}),
            "more than once",
        ),
        ("actual,predicted,size\ncat,cat,90\ncat,dog,5\ndog,dog,80", "how many examples"),
        (",cat,dog\ncat,90,10\ndog,20,80", "confusion matrix"),
        ("actual,pred_cat,pred_dog\ncat,0.45,0.05\ndog,0.1,0.4", "confusion matrix"),
        ("[[40  3]\n [ 3 68]]", "confusion matrix"),
        ("actual_price,predicted_price\n250000,245000\n310000,325000", "regression"),
        (csv({"PC1": LOGITS[:, 0], "PC2": LOGITS[:, 1], "target": YES}), "Which column"),
        (csv({"y_true": np.tile(TRUTH, 4) + 2, "y_pred": np.tile(GUESS, 4) + 1}), "different labels"),
        (csv({"label": np.tile(TRUTH, 4), "cluster": (np.tile(GUESS, 4) + 1) % 3}), "Which column"),
        ("true,pred\ncats,cat\nfish,fish\ncats,fish", "different labels"),
        ("y_true,y_pred\n3,0\n4,1\n5,2\n6,3", "different labels"),
        ("x,y,label\n-0.2,0.3,0\n1.2,0.7,1\n0.9,-0.4,1", "Which column"),
        ("true_age,predicted_age\n25,27\n40,38\n61,60", "regression"),
        ("actual <- c(0:2, 1)\npredicted <- c(0:2, 2)", "code is never run"),
        (csv({"x1": LOGITS[:, 0], "x2": LOGITS[:, 1], "y": YES}), "Which column"),
        (csv({"width": FEATURES["width"], "height": BEST + 4, "target": YES}), "Which column"),
        (csv({"y_true": TRUTH, "pred_svm": GUESS, "pred_forest": GUESS[::-1]}), "Which column"),
        (
            (csv({"guest": IDS, "y": YES}), csv({"guest": [IDS[1], *IDS[1:]], "pred": SAID_YES}, SHUFFLE)),
            "exactly once",
        ),
        (("[1] 1 0 1\n[7] 1", "[1] 1 0 0 1"), "write.csv"),
        ("# A tibble: 3 × 2\n  truth pred\n  <fct> <fct>\n1 a     a\n2 b     a", "write.csv"),
        ("shape: (9, 2)\n┌───┬───┐\n│ y ┆ p │\n╞═══╪═══╡\n│ 1 ┆ 1 │\n└───┴───┘", "hides rows"),
        ("|label|prediction|\n|0.0|0.0|\n|1.0|0.0|\nonly showing top 2 rows", "only the top"),
        (pd.DataFrame(PAIRS).describe().to_string(), "summary"),
        (pd.DataFrame({"y_true": YES, "y_pred": SAID_YES}).corr().to_string(), "regression"),
        (pd.DataFrame(PAIRS).to_html(max_rows=10), "cut short"),
        (pd.DataFrame(PAIRS).to_html() * 2, "several tables"),
        ("Unique true labels: [0 1 2]\nUnique predicted labels: [0 1 2]", "picked or reordered"),
        (str(pd.DataFrame(PAIRS).value_counts()), "counts of pairs"),
        (("{0, 1, 2}", "{0, 1, 2}"), "A set"),
        (("(40,)", "(40, 3)"), "row counts differ"),
        ((str(TRUTH), str(np.c_[LOGITS, BEST] + 9)), "Which column"),
        (csv({"credit_score": LOGITS[:, 0], "target": YES}), "Which column"),
        (csv({"file": FILES, "label": GUESSED_NAMES} | each_class("{}")), "the class that wins"),
        (f">>> df.head()\n{pd.DataFrame(PAIRS).head()}", "picked or reordered"),
        (
            f">>> sorted(y_test)\n{np.sort(TRUTH)}\n>>> sorted(y_pred)\n{np.sort(GUESS)}",
            "picked or reordered",
        ),
        (csv({"y_true": IDS % 10, "y_pred": (IDS + 1 + SHUFFLE % 9) % 10}), "list of mistakes"),
        (csv({"y_true": np.arange(16) // 4, "y_pred": np.arange(16) % 4}), "only once"),
        (pd.DataFrame(PAIRS).value_counts(normalize=True).to_csv(), "how many examples"),
        (csv({"split": ["train", "test"] * 20, **PAIRS}), "training rows"),
        (pd.concat({"a": pd.DataFrame(PAIRS), "b": pd.DataFrame(PAIRS)}).to_string(), "more than once"),
        (f"y_train: {TRUTH}\ny_test: {GUESS}", "Which column"),
        (
            lines(f"Fold {at}\ny_true: {TRUTH[at::2]}\ny_pred: {GUESS[at::2]}" for at in (0, 1)),
            "one whole test",
        ),
        (lines(f"Epoch {at} | target: 2 | pred: {at // 4}" for at in range(9)), "one whole test"),
        (lines(f"Actual age: {at}, Predicted age: {at + 2}" for at in IDS % 70), "regression"),
        (csv({"actual": [f"{at} kg" for at in IDS], "pred": [f"{at + 1} kg" for at in IDS]}), "regression"),
        (f"First 40 predictions:\n{csv(PAIRS)}", "picked or reordered"),
        (f"{csv(PAIRS)}Test accuracy: 99.5%", "do not come to"),
        (csv({"cut": np.repeat([0.3, 0.5], ROWS), "label": [*YES] * 2, "pred": [*YES, *SAID_YES]}), "“cut”"),
        ("y_true,a,b,c\na,3,1,0\nb,0,4,0\nc,1,1,2", "confusion matrix"),
        ((str(TRUTH.tolist()), str(np.argsort(-LOGITS).tolist())), "Which column"),
        (csv({"label": YES, "log_prob": np.log(P_YES)}), "logarithm"),
        (csv({"label": YES, "true_class_prob": np.where(YES, P_YES, 1 - P_YES)}), "one fixed class"),
        (
            csv({"id": IDS.repeat(3), "y_true": TRUTH.repeat(3), "pred": [0, 1, 2] * ROWS}),
            "more than once",
        ),
        (
            (csv({"case": IDS % 5, "y": YES}), csv({"case": IDS % 5, "pred": YES}, SHUFFLE)),
            "exactly once",
        ),
    ],
)
def test_what_is_not_a_row_for_each_example_gives_no_number(sources, cause):
    with pytest.raises(ReadingError, match=cause):
        read(sources)
