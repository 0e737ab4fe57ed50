from dataclasses import asdict

from hypothesis import strategies as st

from explainer.pictures.alterations import Alteration
from explainer.pictures.preparing import SIDES
from explainer.views.pictures.state import DRAWERS
from tests.views.visiting import uploaded

shifts = st.integers(-300, 300)
edges = st.lists(st.integers(0, 300), min_size=2, max_size=2).map(sorted)
patches = st.none() | st.builds(lambda x, y: (x[0], y[0], x[1], y[1]), edges, edges)
points = st.tuples(st.integers(0, 299), st.integers(0, 299))
alterations = st.builds(Alteration, shifts, shifts, st.booleans(), st.integers(-255, 255), patches)
names = st.sampled_from(["mug", "empty", "upload", "sketches:train:399", "sketches:test:9", "real:test:17"])

messages = st.one_of(
    (names | st.just("zebra")).map(lambda name: {"do": "choose", "picture": name}),
    st.sampled_from([*SIDES, 7]).map(lambda side: {"do": "model", "model": "pixels", "side": side}),
    alterations.map(lambda alteration: {"do": "alter", "alteration": asdict(alteration)}),
    st.sampled_from([*DRAWERS, "attic"]).map(lambda drawer: {"do": "open", "drawer": drawer}),
    (points | st.just((300, -1))).map(lambda point: {"do": "point", "at": list(point)}),
    st.integers(0, 5).map(lambda number: {"do": "filter", "number": number}),
    st.binary(min_size=2, max_size=3).map(
        lambda colour: {"do": "freeze", "pixels": uploaded("pixels", colour * 90_000)}
    ),
)
