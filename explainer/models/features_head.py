"""Train the shipped horse-or-human unit on learned features: `python -m explainer.models.features_head`.

The recipe is the pixel model's: zero start, 200 epochs, full batches of 256. Only the rate differs, and it
is worked out from the training inputs. The test pictures are scored once, at the end, and decide nothing.
"""

import sys

import numpy as np

from explainer.decision import binary_winner
from explainer.errors import InputError
from explainer.models import features
from explainer.models.files import save_model
from explainer.models.model import Floats32, Model
from explainer.models.recipe import Recipe
from explainer.pictures.sets import LABELS, PictureSet, Split, picture_set


def safe_rate(inputs: Floats32, units: int) -> float:
    """A learning rate that cannot overshoot on inputs [pictures, inputs]: 1 / the loss's greatest curvature.

    That curvature is at most a row's mean squared length (with 1 for the bias), times 1/4 for a sigmoid and
    1/2 for a softmax.
    """
    squared_length = float(np.einsum("nd,nd->", inputs, inputs, dtype=np.float64)) / len(inputs) + 1
    return float(f"{(4 if units == 1 else 2) / squared_length:.2g}")


def train_head(pictures: PictureSet) -> Model:
    from explainer.models.objax_training import train

    inputs = _features_of(pictures.train)
    recipe = Recipe(learning_rate=safe_rate(inputs, units=1))
    trained = train(inputs, pictures.train.labels, recipe)
    model = Model(LABELS, "features", None, trained.weights, trained.bias)

    def count_right(rows: Floats32, split: Split) -> int:
        return int((binary_winner(model.logits(rows)[:, 0]) == split.labels).sum())

    test_correct = count_right(_features_of(pictures.test), pictures.test)
    model.about.update(
        recipe={name: value for name, value in recipe.to_json().items() if name != "downscale"},
        trained_on=pictures.name,
        train_accuracy=count_right(inputs, pictures.train) / len(pictures.train),
        test_accuracy=test_correct / len(pictures.test),
        test_correct=test_correct,
        test_count=len(pictures.test),
    )
    return model


def _features_of(split: Split) -> Floats32:
    return np.stack([features.pool(features.feature_map(split.picture(i))) for i in range(len(split))])


def main() -> None:
    try:
        pictures = picture_set("real")
        features.download()
        model = train_head(pictures)
        save_model(model, features.HEAD_FILE)
    except InputError as error:
        sys.exit(str(error))
    print(f"{features.HEAD_FILE}: {model.about['test_correct']} of {model.about['test_count']} test pictures")


if __name__ == "__main__":
    main()
