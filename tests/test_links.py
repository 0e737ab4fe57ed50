"""Every page's link reader, fuzzed: any address gives a state that survives its own link, or InputError."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explainer import InputError
from explainer.links import Link, href
from explainer.views.accuracy.state import AccuracyState
from explainer.views.lesson.state import LessonState
from explainer.views.pictures.state import PicturesState
from explainer.views.scores.state import ScoresState
from explainer.views.training.stages import TrainingState

READERS = {
    "example logits label reference temperature pin open drawings": ScoresState.from_link,
    "picture side model right down mirror brighten blank open at filter run": PicturesState.from_link,
    "preset set side rate epochs batch short start pictures seed": TrainingState.from_link,
    "stage model preset epochs epoch threshold cell swapped": TrainingState.from_link,
    "example class row scale only cell page library": AccuracyState.from_link,
    "step answers solved view": LessonState.from_link,
    "at screen route answers again view": LessonState.from_link,
}
PIECES = [
    *("0", "1", "2", "5", "30", "-1", "0.5", "1e308", "1e999", "1e-320", "nan", "inf", "-inf", "٣", "²"),
    *("1_0", "D", "ties", "mug", "sketches", "real", "test", "tie", "?logits=1,2"),
    *(",", ":", ".", " ", "", "\0", "&", "%", "9" * 5000, "0:1,2", "sketches:test:", "1,2,3,4"),
]
values = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), min_size=1, max_size=3).map("".join)


@pytest.mark.parametrize("names", READERS)
@settings(max_examples=400)
@given(data=st.data())
def test_any_address_is_read_or_refused(names, data):
    parameters = data.draw(
        st.dictionaries(st.sampled_from(names.split()), st.lists(values, min_size=1, max_size=2), max_size=3)
    )
    try:
        state = READERS[names](Link(parameters))
    except InputError as error:
        assert 0 < len(str(error)) < 600
    else:
        link = state.to_link()
        assert READERS[names](Link.parse(href("", link).removeprefix("./"))).to_link() == link
