"""Train the shipped horse-or-human unit on learned features, and find the sample sketches' features.
`make weights` runs this.

The recipe is the pixel model's: zero start, 200 epochs, full batches of 256. Only the rate differs, and it
is worked out from the training inputs.
"""

import numpy as np

from explainer import features
from explainer.models.files import save_model
from explainer.models.fitting import Examples, fit, safe_rate
from explainer.models.recipe import Recipe
from explainer.models.shipped import FEATURES_MODEL
from explainer.pictures.sets import LABELS, Split, picture_set
from explainer.views.classes.class_list import all_pictures
from explainer.views.classes.sketches import FEATURES_FILE, sketch_classes


def examples(split: Split) -> Examples:
    rows = [features.pool(features.feature_map(split.picture(index))) for index in range(len(split))]
    return Examples(np.stack(rows), split.labels)


if __name__ == "__main__":
    np.save(FEATURES_FILE, [each.features() for each in all_pictures(sketch_classes())])
    real = picture_set("real")
    train, test = examples(real.train), examples(real.test)
    model = fit(LABELS, None, train, test, Recipe(safe_rate(train.inputs, units=1)), trained_on=real.name)
    save_model(model, FEATURES_MODEL)
    print(f"{FEATURES_MODEL}: {model.about['test_correct']} of {model.about['test_count']} test pictures")
