"""Whatever Pictures previews in JavaScript equals Python's answer, on generated inputs."""

import base64
from dataclasses import asdict, replace

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from explainer.features.filters import first_filters
from explainer.models.explaining import explain
from explainer.models.shipped import pixel_model
from explainer.number_format import fixed, percent
from explainer.paths import PACKAGE
from explainer.pictures.alterations import Alteration, alter
from explainer.pictures.preparing import SIDES
from explainer.pictures.resizing import mixture
from explainer.views.pictures.weighing import weigh
from tests.views.pictures.strategies import alterations

IMPORTS = """async () => {
  for (const name of ['pictures/preview', 'pictures/filtering', 'common/format'])
    Object.assign(window, await import(`/${name}.js`));
  window.bytesOf = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  window.textOf = (array) =>
    btoa(Array.from(new Uint8Array(array.buffer), (b) => String.fromCharCode(b)).join(''));
}"""
WEIGH = """([picture, alteration, side, weights, bias, threshold]) => {
  const altered = alter(bytesOf(picture), alteration);
  const { inputs } = shrink(altered, side);
  const model = { weights: new Float32Array(bytesOf(weights).buffer), bias, threshold };
  const { places, answer } = weigh(inputs, model);
  const sum = [answer.evidence, answer.bias, answer.logit].map((term) => fixed(term, 4));
  return [[altered, inputs, places].map(textOf), [...sum, percent(answer.human_share), answer.predicted]];
}"""
SLIDE = """([picture, filter, mixture]) => {
  const inputs = paddedInputs(resize(alter(bytesOf(picture), UNALTERED), mixture), filter);
  const totals = sums(inputs, filter);
  return [textOf(totals), averageOf(totals), patchAt(inputs, [111, 1])];
}"""


@pytest.fixture(scope="module")
def scripts(browser):
    """A blank page that has imported the scripts, straight from their files."""
    with browser.new_context() as context:
        page = context.new_page()
        page.route("**/", lambda route: route.fulfill(body="", content_type="text/html"))
        page.route(
            "**/*.js",
            lambda route: route.fulfill(path=PACKAGE / "views" / route.request.url.split("/", 3)[3]),
        )
        page.goto("http://127.0.0.1/")
        page.evaluate(IMPORTS)
        yield page


def noise(seed):
    """Squares of any colour, large and small, so that block means are not all grey."""
    generator = np.random.default_rng(seed)
    coarse = generator.integers(-60, 316, (6, 6, 3)).repeat(50, axis=0).repeat(50, axis=1)
    return (coarse + generator.integers(-90, 90, (300, 300, 3))).clip(0, 255).astype(np.uint8)


def text_of(array):
    return base64.b64encode(array.tobytes()).decode()


def array_of(text, dtype):
    return np.frombuffer(base64.b64decode(text), dtype)


@settings(max_examples=25)
@given(st.integers(0, 999), alterations, st.sampled_from(SIDES), st.floats(-3, 3, width=32), st.floats(-2, 2))
@example(0, Alteration(), 5, 0.03125, 0.0)  # a bias that lies exactly between two written values
def test_altering_preparing_and_weighing(scripts, seed, alteration, side, bias, threshold):
    model, picture = replace(pixel_model(side), bias=[bias]), noise(seed)
    arguments = [text_of(picture), asdict(alteration), side, text_of(model.weights), bias, threshold]
    (altered, inputs, places), written = scripts.evaluate(WEIGH, arguments)
    explanation = explain(model, alter(picture, alteration))
    answer = weigh(explanation, threshold)
    assert np.array_equal(
        array_of(altered, np.uint8).reshape(300, 300, 4)[..., :3], alter(picture, alteration)
    )
    assert np.array_equal(array_of(inputs, np.float32), explanation.inputs)
    np.testing.assert_allclose(array_of(places, float), explanation.maps.ravel(), rtol=0, atol=1e-12)
    terms = [fixed(term, 4) for term in (answer.evidence, answer.bias, answer.logit)]
    assert written == [*terms, percent(answer.human_share), answer.predicted]


@settings(max_examples=8)
@given(st.integers(0, 999), st.sampled_from(first_filters()))
def test_resizing_and_sliding_a_filter(scripts, seed, chosen):
    picture = noise(seed)
    numbers = {name: np.ravel(value).tolist() for name, value in asdict(chosen).items()} | {
        "bias": chosen.bias
    }
    resizing = {name: value.ravel().tolist() for name, value in asdict(mixture(224)).items()}
    totals, average, patch = scripts.evaluate(SLIDE, [text_of(picture), numbers, resizing])
    np.testing.assert_allclose(array_of(totals, float), chosen.sums(picture).ravel(), rtol=0, atol=1e-11)
    assert average == pytest.approx(chosen.map(picture).mean(), abs=1e-11)
    assert patch == chosen.patches(picture)[111, 1].ravel().tolist()
