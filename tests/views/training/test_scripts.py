"""What only the scripts decide: where things are drawn, and what the verdicts say."""

import json
import re
from itertools import combinations

import numpy as np

from explainer.decision import sigmoid
from explainer.views.training.hidden import view as hidden
from explainer.views.training.hidden.state import HiddenState
from explainer.views.training.slope import view as slope
from explainer.views.training.slope.state import RATES, SlopeState


def as_sent(data):
    """Arrays become lists. A verdict reads no file."""
    return json.loads(json.dumps(data, default=lambda value: getattr(value, "tolist", lambda: None)()))


def test_spreading_a_pile_of_thumbnails_never_takes_one_across_the_line(script, chance):
    piles = [sigmoid(chance.normal(size=(20, 2)) * chance.choice([0.3, 3, 30])) for _ in range(100)]
    lines = [np.append(weights, -weights @ chance.random(2)) for weights in chance.normal(size=(100, 2))]
    options = {"gap": 0.125, "pinned": 3}
    calls = [
        [pile.tolist(), {"line": line.tolist(), **options}] for pile, line in zip(piles, lines, strict=True)
    ]
    for spots, pile, line in zip(script("hidden/spreading", "spread", calls), piles, lines, strict=True):
        assert np.array_equal(spots @ line[:2] + line[2] > 0, pile @ line[:2] + line[2] > 0)
        assert spots[3] == pile[3].tolist()


def test_no_thumbnail_is_trapped_behind_the_chosen_one(script):
    trained = HiddenState(2, steps=200)
    network = trained.network()
    places, line = network.features(trained.points.inputs).tolist(), [*network.weights_out, network.bias_out]
    calls = [[places, {"line": line, "gap": 0.125, "pinned": pinned}] for pinned in range(20)]
    for spots in script("hidden/spreading", "spread", calls):
        assert min(np.hypot(*np.subtract(*pair)) for pair in combinations(spots, 2)) > 0.05


def test_badges_stay_on_their_lines_and_apart_when_the_lines_coincide(script):
    diagonal, missing = [[-1, -1], [1, 1]], None
    (places,) = script("hidden/badges", "badgePlaces", [[[missing, *[diagonal] * 7], 0.18]])
    assert places.pop(0) is None
    assert all(x == y and abs(x) < 1 for x, y in places)
    assert min(np.hypot(*np.subtract(*pair)) for pair in combinations(places, 2)) >= 0.18


def test_the_slopes_verdict_names_two_losses_that_differ_as_it_says(script):
    states = [
        SlopeState(start, rate, steps)
        for start in ((1, 2, 0), (-2.1, 2.1, -0.2))
        for rate in RATES
        for steps in range(14)
    ]
    seen = set()
    for verdict in script("slope/verdict", "verdictOf", [[as_sent(slope.show(state))] for state in states]):
        if found := re.search(r"(falls|rises) from (\S+) to (\S+)\.", verdict["headline"]):
            way, before, after = found.groups()
            assert np.sign(float(after) - float(before)) == {"falls": -1, "rises": 1}[way], verdict
            seen.add(way)
    assert seen == {"falls", "rises"}


def test_a_step_across_the_valley_is_not_praised_for_landing_lower(script):
    calls = [[as_sent(slope.show(SlopeState((3.9, 2, 0), rate)))] for rate in (5, 50)]
    short, long = (verdict["headline"] for verdict in script("slope/verdict", "verdictOf", calls))
    assert "goes downhill" in short
    assert "jumps past the bottom" in long


def test_features_are_named_only_after_the_groups_that_they_pick_out(script):
    trained = HiddenState(2, steps=200)
    is_high = trained.network().features(trained.points.inputs) > 0.5
    assert is_high[:, 0].tolist() == [picture.sketch.is_lying for picture in trained.placed]
    data = as_sent(hidden.show(trained)) | {"position": 200}
    blurred = data | {"answer": data["answer"] | {"features": [[0.9, 0.9], *data["answer"]["features"][1:]]}}
    named, unnamed = (reason for _, reason in script("hidden/verdict", "verdictOf", [[data], [blurred]]))
    assert "the lying humans, and one the standing humans" in named
    assert "picks out" not in unnamed


def test_one_unit_is_neither_stuck_nor_credited_with_features_where_a_line_is_enough(script):
    stood_up = tuple((index, 70, 200 + index) for index in range(15, 20))
    start = HiddenState(1, moves=stood_up)
    data = as_sent(hidden.show(HiddenState(1, steps=start.run().last_step, moves=stood_up)))
    (verdict,) = script("hidden/verdict", "verdictOf", [[data | {"position": data["steps"]}]])
    assert verdict == ["✓ All 20 are right.", "Where the pictures are now, one line is enough."]
