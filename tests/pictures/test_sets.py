import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from PIL import Image
from sklearn.linear_model import RidgeClassifier

from explainer.errors import InputError
from explainer.pictures.opening import open_picture
from explainer.pictures.preparing import SIDES, prepare
from explainer.pictures.sets import Split, default_set_name, picture_set
from explainer.pictures.sketches import draw_sketch


def accuracies(name, count=None):
    """Training and test accuracy of an independent linear model."""
    train, test = picture_set(name).train, picture_set(name).test
    inputs, labels = train.inputs(20)[:count], train.labels[:count]
    model = RidgeClassifier(alpha=10).fit(inputs, labels)
    return model.score(inputs, labels), model.score(test.inputs(20), test.labels)


def test_without_the_data_set_the_sketches_stand_in():
    assert default_set_name() == "sketches"
    with pytest.raises(InputError, match="explainer dataset"):
        picture_set("real")


def test_unknown_sets_pictures_and_sizes_are_refused():
    with pytest.raises(InputError, match="shortcut-swapped"):
        picture_set("cats")
    for index in (-1, 256, 1.0):
        with pytest.raises(InputError, match="0 to 255"):
            picture_set("sketches").test.picture(index)
    with pytest.raises(InputError, match="divides 300"):
        picture_set("sketches").test.inputs(7)


def test_inputs_are_made_once_however_many_ask():
    drawn = []

    def picture(index):
        drawn.append(index)
        return draw_sketch("horse", index)

    split = Split("made-up", np.zeros(4), picture)
    downscales = [300 // side for side in SIDES] * 2
    with ThreadPoolExecutor(6) as pool:
        results = list(pool.map(split.inputs, downscales))
    assert drawn == [0, 1, 2, 3]
    pictures = [split.picture(index) for index in range(4)]
    for downscale, inputs in zip(downscales, results, strict=True):
        np.testing.assert_array_equal(inputs, prepare(pictures, downscale), strict=True)
        assert inputs is split.inputs(downscale) and not inputs.flags.writeable
    np.testing.assert_array_equal(split.inputs(150), prepare(pictures, 150))


def test_the_sketches_can_be_learned_but_not_perfectly():
    assert picture_set("sketches").train.labels.tolist() == [0, 1] * 200
    _, from_all = accuracies("sketches")
    on_few, from_few = accuracies("sketches", 20)
    assert 0.8 < from_all < 1
    assert on_few >= 0.95 and from_few < from_all - 0.05


def test_swapping_the_backgrounds_defeats_the_shortcut():
    assert picture_set("shortcut").train is picture_set("shortcut-swapped").train
    assert accuracies("shortcut")[1] > 0.95
    assert accuracies("shortcut-swapped")[1] < 0.2


def test_the_real_set_is_the_published_one(real_data_dir, shared_data, monkeypatch):
    monkeypatch.setenv("EXPLAINER_DATA_DIR", str(real_data_dir))
    real = picture_set(default_set_name())
    assert real is picture_set("real")
    for split, folder, counts, mean in [
        (real.train, "train", [500, 527], 0.04),
        (real.test, "validation", [128, 128], 0.73),
    ]:
        assert np.bincount(split.labels).tolist() == counts
        assert split.inputs(60).mean() == pytest.approx(mean, abs=0.005)
        files = sorted((shared_data / "horses-or-humans" / folder).glob("*/*.png"))
        for index in range(0, len(split), 85):
            without_alpha = np.asarray(Image.open(files[index]))[..., :3]  # as tensorflow-datasets decodes it
            np.testing.assert_array_equal(split.picture(index), without_alpha)
            np.testing.assert_array_equal(open_picture(files[index]), without_alpha)
            np.testing.assert_array_equal(split.inputs(3)[index], prepare([without_alpha])[0])
            assert files[index].parent.name == ("horses", "humans")[split.labels[index]]


def test_importing_loads_no_heavy_library():
    code = (
        "import sys, explainer.pictures.sets, explainer.downloads.dataset, explainer.pictures.alterations;"
        "print(sorted({'jax', 'tensorflow_datasets', 'pandas', 'streamlit'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
