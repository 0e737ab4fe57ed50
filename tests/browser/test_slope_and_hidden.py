"""The slope and the hidden layer, by mouse, finger, keyboard and clicker."""

from urllib.parse import parse_qsl

import numpy as np
import pytest
from playwright.sync_api import expect

from explainer.views.training.hidden.state import HiddenState
from explainer.views.training.slope.state import points
from tests.browser.driving import drag, link_of, point_on, serious_violations, settle, touch
from tests.browser.play_clock import hold_clock, pass_seconds
from tests.browser.test_step import assert_shown, number
from tests.objax_steps import objax_steps

PHONE = {"viewport": {"width": 390, "height": 664}, "has_touch": True}
PLAYING = {"timeout": 60_000}


def link(page):
    return dict(parse_qsl(link_of(page)))


def press(page, name):
    page.get_by_role("button", name=name).click()
    settle(page)


def verdict(page):
    return page.locator(".live.training").get_by_role("status")


def assert_slope_is_objaxs(page, line, rate):
    (step,) = objax_steps(np.array(line[:2])[:, None], line[2:], [tuple(vars(points()).values())], rate)
    change = step.weights[0, 0] - line[0]
    assert_shown(page, number("slope"), -change / rate)
    assert_shown(page, ".of-slope", -change / rate)
    assert_shown(page, number("change"), change)
    # The tangent, as it is drawn, on axes from −12 to 4 and from 0 to 1.5.
    ends = page.locator("path.tangent").get_attribute("d")[1:].split("L")
    (left, high), (right, low) = (map(float, end.split(",")) for end in ends)
    assert (high - low) * 1.5 / ((right - left) * 16) == pytest.approx(-change / rate, abs=0.002)


@pytest.mark.on_both_hosts
def test_the_tangent_follows_a_drag_and_a_high_rate_overshoots(visit):
    page = visit("/training?stage=slope")
    assert_slope_is_objaxs(page, [1, 2, 0], 5)
    press(page, "50 high")
    expect(verdict(page)).to_contain_text("The next step overshoots")
    press(page, "5 medium")
    point = page.get_by_role("slider", name="width’s weight")
    assert drag(page, point, 0.8, 0.3, page.locator(".of-valley .area"), moves=10) >= 0.9
    dragged = [float(point.input_value()), 2, 0]
    assert_slope_is_objaxs(page, dragged, 5)
    page.mouse.up()
    settle(page)
    assert [float(text) for text in link(page)["slope-line"].split(",")] == dragged
    press(page, "Start again")
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".of-history")).to_contain_text("After 30 steps", **PLAYING)
    settle(page)
    expect(verdict(page)).to_contain_text("settled at the bottom")
    assert link(page) == {"stage": "slope", "slope-steps": "30"}


def middles(page, selector):
    return np.array([point_on(each, 0.5) for each in page.locator(selector).all()])


@pytest.mark.on_both_hosts
def test_a_clicker_adds_units_and_trains_until_a_straight_line_parts_the_thumbnails(visit):
    page = visit("/training?stage=hidden&present=1")
    expect(verdict(page)).to_contain_text("Even the best line gets 5 of 20 wrong")
    page.keyboard.press("PageDown")
    settle(page)
    page.keyboard.press("PageDown")
    expect(page.locator(".counter")).to_contain_text("step 200", **PLAYING)
    settle(page)
    expect(verdict(page)).to_contain_text("All 20 are right")
    expect(verdict(page)).to_be_in_viewport(ratio=1)
    state = HiddenState(2, steps=200)
    assert_shown(page, number("says"), *state.network().features(state.points.inputs)[0])
    assert_shown(page, number("loss"), state.loss())

    area = page.locator(".of-features .area")
    ends = area.locator("path.stroke").get_attribute("d")[1:].split("L")
    start, end = (complex(*point_on(area, *(float(part) / 100 for part in end.split(",")))) for end in ends)
    sides = ((middles(page, ".of-features .point") @ [1, 1j] - start) / (end - start)).imag > 0
    assert len(set(zip(sides, state.points.true_classes, strict=True))) == len(set(sides)) == 2


def play_half_way(page):
    hold_clock(page)
    page.get_by_role("button", name="Play").click()
    pass_seconds(page, 4.5)
    expect(page.locator(".counter b")).to_have_text("step 35")


def test_undo_by_its_keys_ends_play_as_its_button_does(visit):
    page = visit("/training?stage=hidden&units=2")
    play_half_way(page)
    page.keyboard.press("Control+z")
    settle(page)
    expect(page.locator(".play")).to_have_text("Play")
    expect(page.locator(".counter b")).to_have_text("step 0")


@pytest.mark.on_both_hosts
def test_pausing_keeps_the_step_on_screen_and_undo_takes_it_back(visit):
    page = visit("/training?stage=hidden&units=3&open=weight")
    play_half_way(page)
    expect(page.locator(number("pull"))).to_be_hidden()
    page.get_by_role("button", name="Take a step").click()
    settle(page)
    expect(page.locator(".counter b")).to_have_text("step 36")
    page.get_by_label("The weight").select_option(label="height → unit 3")
    settle(page)
    assert_shown(page, number("before"), HiddenState(3, steps=36).network().weights_in[1, 2])
    press(page, "Undo")
    expect(page.locator(".counter b")).to_have_text("step 35")


@pytest.mark.on_both_hosts
def test_a_finger_and_keys_move_the_point_along_its_valley(visit):
    page = visit("/training?stage=slope", **PHONE)
    valley = page.locator(".of-valley .area")
    touch(page, *(point_on(valley, across) for across in (0.8, 0.7, 0.5, 0.25)))
    settle(page)
    weight = float(link(page)["slope-line"].split(",")[0])
    assert weight == pytest.approx(-8, abs=0.15)
    page.get_by_role("slider", name="width’s weight").press("ArrowRight")
    settle(page)
    assert_slope_is_objaxs(page, [weight + 0.1, 2, 0], 5)
    page.get_by_role("button", name="Take a step").tap()
    settle(page)
    assert link(page)["slope-steps"] == "1"


@pytest.mark.on_both_hosts
def test_a_finger_tries_a_line_and_keys_alone_train_the_units(visit):
    page = visit("/training?stage=hidden", **PHONE)
    shapes = np.array(
        [[*each.bounding_box().values()][2:] for each in page.locator(".of-plane .point").all()]
    )
    assert shapes.max(axis=1).min() > 24
    for (width, height), picture in zip(shapes, HiddenState().placed, strict=True):
        assert np.sign(round(width - height)) == np.sign(picture.size[0] - picture.size[1])
    x, y = point_on(page.locator(".of-plane .knob.middle"), 0.5)
    touch(page, (x, y), (x + 20, y), (x + 70, y))
    settle(page)
    expect(verdict(page)).to_contain_text("No straight line gets fewer than 5 wrong")
    page.get_by_role("button", name="Add two hidden units").press("Enter")
    settle(page)
    expect(page.get_by_role("button", name="Play")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("End")
    settle(page)
    expect(verdict(page)).to_contain_text("All 20 are right")
    assert link(page) == {"stage": "hidden", "units": "2", "hidden-steps": "200"}


@pytest.mark.on_both_hosts
@pytest.mark.parametrize(
    ("query", "name"), [("stage=plane", "moved"), ("stage=hidden&units=2", "hidden-moved")]
)
def test_a_finger_and_keys_move_a_picture_and_a_tap_only_chooses_it(visit, query, name):
    page = visit(f"/training?{query}", **PHONE)
    picture = page.locator("[data-movable] .point").nth(10)
    x, y = point_on(picture, 0.5)
    touch(page, (x, y))
    settle(page)
    expect(picture.get_by_role("radio")).to_be_checked()
    assert name not in link(page)
    touch(page, (x, y), (x - 10, y - 10), (x - 30, y - 20))
    settle(page)
    assert point_on(picture, 0.5) == pytest.approx((x - 30, y - 20), abs=1.5)
    index, width, height = map(int, link(page)[name].split(","))
    picture.get_by_role("radio").press("Shift+ArrowUp")
    settle(page)
    assert (index, link(page)[name]) == (10, f"10,{width},{height + 5}")


@pytest.mark.parametrize(
    ("query", "together"),
    [
        ("stage=slope&slope-rate=50&slope-steps=9", [".play", ".rates", ".of-valley", ".of-history .area"]),
        ("stage=hidden", [".main", ".of-plane", ".why"]),
        ("stage=hidden&units=8&hidden-steps=50", [".play", ".of-plane", ".of-features"]),
    ],
)
def test_each_screen_fits_a_phone_and_a_laptop_and_axe_finds_nothing(visit, query, together):
    page = visit(f"/training?{query}", color_scheme="dark", **PHONE)
    for size in (PHONE["viewport"], {"width": 1280, "height": 720}):
        page.set_viewport_size(size)
        expect(verdict(page)).to_be_in_viewport(ratio=1)
        for selector in together:
            expect(page.locator(selector)).to_be_in_viewport(ratio=1)
            assert point_on(page.locator(selector), 0, 1)[1] <= verdict(page).bounding_box()["y"], selector
    assert not serious_violations(page)
