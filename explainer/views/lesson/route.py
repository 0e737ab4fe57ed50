"""The order in which Next and Back visit the steps."""

from explainer.views.lesson.lesson import Chapter, Stop
from explainer.views.lesson.state import CONTENTS, LAST_VERSION, RECORD, SECOND_LOOK, STEP, LessonState


def chapter_stops(progress: LessonState, chapter: Chapter) -> list[Stop]:
    """Its steps on the chosen route, and then each missed one again with other numbers."""
    here = progress.at if progress.screen == STEP else None
    is_in_an_extra = progress.step.extra and progress.step in chapter.steps
    steps = [
        Stop(step.id)
        for step in chapter.steps
        if progress.is_on_route(step) or (here and (here.id == step.id or (step.extra and is_in_an_extra)))
    ]
    second_looks = [
        Stop(step.id, SECOND_LOOK)
        for step in chapter.steps
        if step.vary
        and (steps or not step.extra)
        and (progress.was_right(Stop(step.id)) is False or here == Stop(step.id, SECOND_LOOK))
    ]
    return steps + second_looks


def on_the_route(stop: Stop) -> Stop:
    """Further practice takes the place of its step."""
    return stop if stop.version == SECOND_LOOK else Stop(stop.id)


def neighbour(progress: LessonState, direction: int) -> LessonState:
    """One stop forward (1) or back (−1). The contents come first, and the record last."""
    if progress.screen == CONTENTS:
        return progress.moved(progress.at) if direction > 0 else progress
    stops = _stops(progress)
    if progress.screen == RECORD:
        return progress if direction > 0 else progress.moved(stops[-1])
    place = stops.index(on_the_route(progress.at)) + direction
    if 0 <= place < len(stops):
        return progress.moved(stops[place])
    return progress.moved(progress.at, CONTENTS if place < 0 else RECORD)


def another_problem(progress: LessonState) -> LessonState:
    done = [stop.version for stop in progress.answers if stop.id == progress.at.id]
    version = min(max(SECOND_LOOK, progress.at.version, *done) + 1, LAST_VERSION)
    return progress.moved(Stop(progress.at.id, version))


def _stops(progress: LessonState) -> list[Stop]:
    return [stop for chapter in progress.lesson.chapters for stop in chapter_stops(progress, chapter)]
