from dataclasses import asdict

from hypothesis import strategies as st

from explainer.views.scores.state import ScoresState

AWKWARD = ['"; import os #', "it's", "a\nb", "\\", "=1+1", "<b>x</b>", "{0}", "é,&=+%", "'''"]
labels = (st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=12)).filter(str.strip)


@st.composite
def boards(draw):
    names = tuple(draw(st.lists(labels, min_size=2, max_size=10, unique=True)))
    finite = st.floats(allow_nan=False, allow_infinity=False) | st.sampled_from([0.0, 1.1, 1e-17])
    logits = [draw(finite)] + [draw(finite | st.just(float("-inf"))) for _ in names[1:]]
    reference, temperature = draw(st.sampled_from([None, *names])), draw(st.floats(0.01, 100))
    return ScoresState(
        tuple(logits),
        names,
        reference,
        temperature,
        others=draw(st.booleans()),
        learning=draw(st.booleans()),
        opened=draw(st.sampled_from([(), ("curve",), ("settings",), ("curve", "settings")])),
    )


messages = boards().map(lambda board: {"do": "set", "board": asdict(board)}) | st.just({"do": "step"})
