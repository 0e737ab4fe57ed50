"""The sliding filter, and the features that pushed a verdict most."""

from decimal import Decimal

import pytest
from playwright.sync_api import expect

from explainer.features.filters import first_filters
from explainer.models.explaining import explain
from explainer.models.shipped import features_model
from explainer.pictures.alterations import Alteration, alter
from explainer.views.pictures.names import named_picture
from tests.browser.driving import drag, point_on, settle
from tests.browser.test_pictures import PHONE, number, the_sum, verdict
from tests.browser.test_pictures_camera import see_logits
from tests.network import network, network_dir  # noqa: F401

HORSE = named_picture("sketches:test:2")


def at_the_patch(page):
    texts = page.locator(".pictures .arithmetic .amount").all_inner_texts()
    products, bias, total = (Decimal(text.replace("−", "-")) for text in texts)
    assert products + bias == total
    return float(total)


@pytest.mark.on_both_hosts
def test_the_filter_follows_a_drag_the_keys_and_a_move_and_is_in_the_link(visit):
    page = visit("/pictures?picture=sketches:test:2")
    page.get_by_role("button", name="Slide a filter").click()
    page.get_by_role("button", name="Filter 3").click()
    settle(page)
    expect(verdict(page)).to_be_in_viewport(ratio=1)
    chosen, picture = first_filters()[2], page.get_by_role("group", name="Move the patch")
    page.mouse.move(*point_on(picture, 0.2))
    page.mouse.down()
    page.mouse.move(*point_on(picture, 70.5 / 112, 80.5 / 112))
    assert at_the_patch(page) == pytest.approx(chosen.sums(HORSE)[80, 70], abs=0.005)
    page.mouse.up()
    picture.press("ArrowUp")

    average = page.locator(".pictures .amount.average")
    slider = page.get_by_role("slider", name="Move the picture")
    assert drag(page, slider, 0.5, 0.2, page.locator(".pictures .value").first, moves=10) >= 0.9
    previewed = at_the_patch(page), average.inner_text(), verdict(page).inner_text()
    page.mouse.up()
    settle(page)
    shift = int(slider.input_value())
    moved = alter(HORSE, Alteration(shift_x=shift))
    assert previewed[0] == pytest.approx(chosen.sums(moved)[79, 70 + round(shift * 112 / 300)], abs=0.005)
    assert number(previewed[1]) == pytest.approx(chosen.map(moved).mean(), abs=0.0005)
    assert f"hardly changed: {chosen.map(HORSE).mean():.3f} → {previewed[1]}" in previewed[2]
    page.reload()
    settle(page)
    assert (at_the_patch(page), average.inner_text(), verdict(page).inner_text()) == previewed


def test_play_fills_the_map_in_and_a_figure_that_is_cut_off_is_owned_up_to(visit):
    page = visit("/pictures?picture=sketches:test:4&open=filter&right=60")
    expect(verdict(page)).to_contain_text("cut off, so the average changed")
    average, before = page.locator(".pictures .amount.average"), at_the_patch(page)
    whole = average.inner_text()
    page.clock.install(time=0)
    page.clock.pause_at(3600)  # or a slow machine could miss the whole sweep
    page.get_by_role("button", name="Play").click()
    expect(average).to_have_text("…")
    page.clock.fast_forward(9000)
    expect(average).to_have_text(whole)
    assert at_the_patch(page) == before


@pytest.mark.on_both_hosts
def test_a_link_to_the_filter_fits_a_phone_and_leads_on_to_the_later_layers(visit):
    page = visit("/pictures?open=filter&right=-40", **PHONE)
    for part in (".filtering", ".steering", ".verdict"):
        expect(page.locator(f".pictures {part}")).to_be_in_viewport(ratio=0.99)
    steering = page.locator(".pictures .steering").bounding_box()
    assert steering["y"] + steering["height"] <= verdict(page).bounding_box()["y"]
    layers = page.locator(".pictures-layers")
    expect(layers.get_by_role("img", name="One place of layer 5 sees 43×43 pixels")).to_be_visible()
    expect(layers).to_contain_text("feature 475 = 1.608")
    page.get_by_role("button", name="Slide a filter").click()
    expect(layers).to_have_count(0)


def test_on_a_phone_choosing_features_shows_the_offer_of_the_network(visit):
    page = visit("/pictures", **PHONE)
    page.get_by_role("button", name="Change the model").click()
    page.get_by_role("button", name="learned features").click()
    expect(page.get_by_role("button", name="Download it")).to_be_in_viewport(ratio=1)


def test_the_static_site_finds_the_same_features_and_follows_the_camera(visit, site, network):  # noqa: F811
    page = visit("/pictures?picture=sketches:test:2&model=features&mirror=1", on=site)
    expect(verdict(page)).to_contain_text("The model of learned features says horse")
    settle(page)
    expected = explain(features_model(), HORSE[:, ::-1])
    pushes = expected.inputs * features_model().weights[:, 0]
    assert the_sum(page)[2] == pytest.approx(expected.logits[0], abs=0.05)
    titles = [f"feature {each}" for each in pushes.argsort()[:3]]
    expect(page.locator(".pictures .feature > b")).to_have_text([*titles, "509 others"])
    expect(page.get_by_role("img", name="A patch of training sketch")).to_have_count(9)

    page.get_by_role("button", name="Trace a pixel").click()
    traced = page.locator(".pictures .trace b").inner_text().removeprefix("row 3, column 3 adds ")
    assert number(traced) == pytest.approx(expected.maps[0, 3, 3], abs=0.01)

    page.get_by_role("button", name="Camera").click()
    see_logits(page, 3)
    expect(page.locator(".pictures .panels .picture .caption")).to_have_text("your camera")  # not mirrored
