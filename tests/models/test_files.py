import io
import json
import pickle
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy
from hypothesis import given
from hypothesis import strategies as st

from explainer.errors import InputError
from explainer.models.files import FORMAT, MAX_BYTES, load_model, model_to_bytes, save_model
from explainer.models.model import Model
from explainer.models.shipped import pixel_model

STORED = Path(__file__).parent / "format-1.safetensors"
TENSORS = {"weights": np.ones((3, 1), np.float32), "bias": np.zeros(1, np.float32)}
DESCRIPTION = {"version": 1, "labels": ["horse", "human"], "kind": "pixels", "downscale": 300, "about": {}}


def written_by_hand(tensors=TENSORS, **changes):
    return safetensors.numpy.save(tensors, {FORMAT: json.dumps(DESCRIPTION | changes)})


def test_a_file_of_the_first_format_still_opens():
    model = load_model(STORED)
    assert (model.labels, model.kind, model.downscale) == (("horse", "human"), "pixels", 300)
    assert model.logits([[1, 1, -1]]).tolist() == [[-1.25]]
    assert model.coefficients.tolist() == [[0.5], [-0.25]]
    assert model.about == {"trained_on": "sketches"}


@given(st.lists(st.text(min_size=1), min_size=2, max_size=5, unique=True), st.integers(0, 99))
def test_saving_and_loading_changes_nothing(labels, seed):
    weights = np.random.default_rng(seed).normal(size=(len(labels), 7)).T
    model = Model(labels, "features", None, weights, weights[0], {"note": labels[0], "n": seed})
    again = load_model(io.BytesIO(model_to_bytes(model)))
    assert (again.labels, again.about, again.coefficients) == (tuple(labels), model.about, None)
    assert np.array_equal(again.weights, weights.astype(np.float32))
    assert model_to_bytes(again) == model_to_bytes(model)


def test_the_safetensors_library_reads_a_saved_model(tmp_path):
    save_model(load_model(STORED), tmp_path / "model")
    assert safetensors.numpy.load_file(tmp_path / "model")["weights"].tolist() == [[1], [-2], [0.5]]
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not a model file"),
        (pickle.dumps(TENSORS), "not a model file"),
        (written_by_hand()[:-1], "damaged"),
        (safetensors.numpy.save(TENSORS), "another program"),
        (safetensors.numpy.save(TENSORS, {FORMAT: "[" * 100_000}), "description"),
        (written_by_hand(version=2), "format 2.*Upgrade"),
        (written_by_hand(version="1"), "description"),
        (written_by_hand(labels="ab"), "description"),
        (written_by_hand(labels=[["a"], ["b"]]), "labels"),
        (written_by_hand(about={"loss": float("nan")}), "description"),
        (
            safetensors.numpy.save(TENSORS, {FORMAT: json.dumps(DESCRIPTION).replace("{}", '{"a": 1e999}')}),
            "descr",
        ),
        (written_by_hand(about={"note": "\ud800"}), "description"),
        (written_by_hand(downscale="3"), "downscale"),
        (written_by_hand({"weights": TENSORS["weights"]}), "bias are missing"),
        (written_by_hand(TENSORS | {"bias": np.zeros(1, np.float16)}), "32-bit"),
        (written_by_hand(TENSORS | {"bias": np.zeros(0, np.float32)}), "do not fit"),
        (written_by_hand(TENSORS | {"bias": np.full(1, np.nan, np.float32)}), "NaN"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_one_line(content, message):
    with pytest.raises(InputError, match=message) as refusal:
        load_model(io.BytesIO(content))
    assert "\n" not in str(refusal.value)


@given(st.integers(0, 10_000), st.integers(0, 255))
def test_one_changed_byte_gives_a_usable_model_or_a_refusal(position, byte):
    content = bytearray(STORED.read_bytes())
    content[position % len(content)] = byte
    try:
        model = load_model(io.BytesIO(content))
    except InputError:
        return
    assert np.isfinite(model.logits(np.ones((1, 3)))).all()


def test_every_changed_byte_of_a_new_file_is_refused_or_changes_nothing():
    saved = model_to_bytes(load_model(STORED))
    for position in range(len(saved)):
        content = bytearray(saved)
        content[position] ^= 1
        with suppress(InputError):
            assert model_to_bytes(load_model(io.BytesIO(content))) == saved


def test_a_new_file_whose_numbers_were_zeroed_is_refused():
    content = model_to_bytes(pixel_model(5))
    with pytest.raises(InputError, match="checksum"):
        load_model(io.BytesIO(content[:-4000] + bytes(4000)))


def test_an_old_file_of_zeros_opens_only_if_it_was_never_trained():
    zeros = TENSORS | {"weights": np.zeros((3, 1), np.float32)}
    assert load_model(io.BytesIO(written_by_hand(zeros, about={"recipe": {"epochs": 0}}))).side == 1
    with pytest.raises(InputError, match="every weight is zero"):
        load_model(io.BytesIO(written_by_hand(zeros, about={"recipe": {"epochs": 200}})))


def test_the_size_limit():
    def of_size(size):
        count = (size - 400) // 4
        tensors = TENSORS | {"coefficients": np.zeros((count, 1), np.float32)}
        spare = (size - len(written_by_hand(tensors))) // 4
        return written_by_hand(TENSORS | {"coefficients": np.zeros((count + spare, 1), np.float32)})

    assert len(of_size(MAX_BYTES)) == MAX_BYTES
    assert load_model(io.BytesIO(of_size(MAX_BYTES))).side == 1
    with pytest.raises(InputError, match="over 16 MB"):
        load_model(io.BytesIO(of_size(MAX_BYTES + 4)))


def test_paths_that_do_not_work(tmp_path):
    with pytest.raises(InputError, match="Cannot read"):
        load_model(tmp_path / "absent")
    with pytest.raises(InputError, match="Cannot write"):
        save_model(load_model(STORED), tmp_path / "absent" / "model")
