from dataclasses import asdict

from hypothesis import strategies as st

from explainer.pictures.alterations import Alteration
from explainer.pictures.preparing import SIDES
from tests.views.visiting import uploaded

shifts = st.integers(-300, 300)
patches = st.sampled_from([None, (0, 5, 100, 300)])
alterations = st.builds(Alteration, shifts, shifts, st.booleans(), st.integers(-255, 255), patches)
names = st.sampled_from(["mug", "empty", "upload", "sketches:train:399", "sketches:test:9", "real:test:17"])

messages = st.one_of(
    (names | st.just("zebra")).map(lambda name: {"do": "choose", "picture": name}),
    st.sampled_from([*SIDES, 7]).map(lambda side: {"do": "model", "model": "pixels", "side": side}),
    alterations.map(lambda alteration: {"do": "alter", "alteration": asdict(alteration)}),
    st.binary(min_size=2, max_size=3).map(
        lambda colour: {"do": "pixels", "pixels": uploaded("pixels", colour * 90_000)}
    ),
)
