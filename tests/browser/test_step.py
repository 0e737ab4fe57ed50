"""Steps in all three views, with each number on screen compared with JAX or Objax."""

import re
from urllib.parse import parse_qs

import jax
import jax.numpy as jnp
import numpy as np
import pytest
from playwright.sync_api import expect

from explainer.pictures.figures import twenty_points
from explainer.pictures.preparing import prepare
from explainer.pictures.sets import picture_set
from tests.browser.driving import drag, link_of, point_on, serious_violations, settle, touch
from tests.objax_steps import objax_steps

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True}


def take_a_step(page):
    page.get_by_role("button", name="Take a step").click()
    settle(page)


def in_link(page, name):
    return [float(text) for text in parse_qs(link_of(page))[name][0].split(",")]


def assert_shown(page, selector, *expected):
    """Each element's number is the expected one, to as many decimals as it shows."""
    texts = page.locator(selector).all_inner_texts()
    for text, value in zip(texts, expected, strict=True):
        whole, decimals = re.search(r"(-?\d+)\.(\d+)", text.replace("−", "-")).groups()
        # The last term allows for JAX's float32.
        tolerance = 0.5 * 10 ** -len(decimals) + 2e-5 * abs(float(value)) + 1e-9
        assert float(f"{whole}.{decimals}") == pytest.approx(float(value), abs=tolerance), selector


def number(name):
    return f'[data-number="{name}"]'


def assert_board_matches_jax(page, temperature):
    """Returns the logits after a step."""
    fields = page.locator(".scores input.typed").all()
    logits = np.array([float(field.get_attribute("title")) for field in fields])
    for field, logit in zip(fields, logits, strict=True):
        assert float(field.input_value()) == pytest.approx(logit, abs=0.0005)
        assert field.evaluate("field => field.scrollWidth <= field.clientWidth")
    with jax.enable_x64():
        shares = np.array(jax.nn.softmax(jnp.array(logits) / temperature))
        loss, gradient = jax.value_and_grad(lambda z: -jax.nn.log_softmax(z / temperature)[0])(logits)
    gradient = np.array(gradient)
    assert page.locator(".scores .lines .one-hot").all_inner_texts() == ["1", "0", "0", "0"]
    assert_shown(page, ".scores .share", *100 * shares)
    assert_shown(page, ".scores .lines .from", *shares)
    assert_shown(page, ".scores .lines .gradient", *gradient * temperature)
    assert_shown(page, ".scores .lines .move", *-gradient)
    assert_shown(page, number("loss"), loss)
    for cell, slope in zip(page.locator(".scores .lines .move").all(), gradient, strict=True):
        assert (point_on(cell.locator(".arrow"), 0.5)[0] > point_on(cell, 0.5)[0]) == (slope < 0)
    return logits - gradient


@pytest.mark.parametrize("temperature", [1, 2])
@pytest.mark.on_both_hosts
def test_scores_steps_along_its_arrows_as_jax_does(visit, temperature):
    page = visit(f"/?example=E&temperature={temperature}&present=1")
    page.get_by_role("switch", name="Loss and step").click()
    settle(page)
    for _ in range(3):
        expected = assert_board_matches_jax(page, temperature)
        take_a_step(page)
        assert in_link(page, "logits") == pytest.approx(expected, abs=1e-12)

    mug = page.get_by_role("slider", name="mug logit")
    assert drag(page, mug, 0.45, 0.8, page.locator(".scores .loss"), moves=10) >= 0.9
    expect(page.locator(".host-stage")).to_have_attribute("data-source", "preview")
    assert_board_matches_jax(page, temperature)


@pytest.mark.on_both_hosts
def test_steps_on_pictures_equal_objaxs(visit):
    page = visit("/training?pixel=60,45")
    sketches, red = picture_set("sketches").train, (60 * 100 + 45) * 3
    batches = [(prepare([sketches.picture(index)]), [index % 2]) for index in (1, 3, 0, 5)]
    for count, expected in enumerate(objax_steps(np.zeros((30_000, 1)), [0.0], batches, rate=0.0005)):
        if count == 3:
            page.get_by_role("button", name="Picture 5").click()
        take_a_step(page)
        before, after = expected.before[red, 0], expected.weights[red, 0]
        shown = {
            "logit": expected.logits.item(),
            "share": expected.shares.item(),
            "error": expected.errors.item(),
            "traced-error": expected.errors.item(),
            "input": batches[count][0][0, red],
            "before": before,
            "change": after - before,
            "after": after,
        }
        for name, value in shown.items():
            assert_shown(page, number(name), value)
    assert in_link(page, "steps") == [0, 1, 2, 4]

    page.mouse.click(
        *point_on(page.locator(".training-step .after .frame"), 0.209, 0.809)
    )  # a click rounds down
    page.get_by_role("button", name="The traced pixel").press("ArrowUp")
    settle(page)
    assert in_link(page, "pixel") == [79, 20]
    assert_shown(page, number("after"), expected.weights[(79 * 100 + 20) * 3, 0])


def assert_plane_matches_objax(page, line):
    """Returns the line after a step."""
    inputs, true_classes = twenty_points()
    step, following = objax_steps(np.array(line[:2])[:, None], line[2:], [(inputs, true_classes)] * 2, rate=5)
    after = np.array([*step.weights.flat, *step.bias])
    mistakes = int(((step.logits[:, 0] > 0) != true_classes).sum())
    assert_shown(page, number("value"), *line)
    assert_shown(page, number("change"), *after - line)
    assert_shown(page, number("logit"), step.logits[0, 0])
    assert_shown(page, number("share"), 100 * step.shares[0, 0])
    assert_shown(page, number("loss"), step.loss)
    count = f"{mistakes} of 20" if mistakes else "All 20"
    expect(page.locator(".training-plane").get_by_role("status")).to_contain_text(
        re.compile(f"{count} .* makes it {following.loss:.3f}")
    )
    expect(page.locator(".training-plane .mark:visible")).to_have_count(mistakes)
    return after


def line_on_screen(page):
    return [float(text.replace("−", "-")) for text in page.locator(number("value")).all_inner_texts()]


@pytest.mark.on_both_hosts
def test_the_plane_steps_as_objax_does_and_follows_a_drag(visit):
    page = visit("/training?stage=plane")
    line = [1.0, 2.0, 0.0]
    for _ in range(3):
        line = assert_plane_matches_objax(page, line)
        take_a_step(page)
        assert in_link(page, "line") == pytest.approx(line, abs=1e-5)

    x, y = point_on(page.locator(".training-plane .knob").first, 0.5)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 40, y + 70, steps=4)
    expect(page.locator(".host-stage")).to_have_attribute("data-source", "preview")
    dragged = line_on_screen(page)
    assert dragged != pytest.approx(line, abs=0.1)
    assert_plane_matches_objax(page, dragged)
    page.mouse.up()
    settle(page)
    assert in_link(page, "line") == dragged
    assert_plane_matches_objax(page, dragged)


def test_a_finger_slides_the_line_by_its_bias_and_keys_turn_it(visit):
    page = visit("/training?stage=plane", **PHONE)
    handle = page.get_by_role("button", name="The line")
    x, y = point_on(handle, 0.5)
    touch(page, (x, y), (x, y + 15), (x, y + 40))
    settle(page)
    *weights, bias = in_link(page, "line")
    assert weights == [1, 2]
    assert bias > 0.3  # a lower line leaves more of the plane to human
    handle.press("ArrowLeft")
    settle(page)
    turned = complex(1, 2) * np.exp(1j * np.radians(5))
    assert in_link(page, "line")[:2] == pytest.approx([turned.real, turned.imag], abs=0.005)


@pytest.mark.parametrize("path", ["/?loss=1", "/training", "/training?stage=plane"])
def test_a_phone_shows_the_step_and_the_verdict_together_and_axe_finds_nothing(visit, path):
    page = visit(path, **PHONE)
    expect(page.get_by_role("button", name="Take a step")).to_be_in_viewport(ratio=1)
    expect(page.locator(".verdict:visible")).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 1280, "height": 720})
    assert not serious_violations(page)
