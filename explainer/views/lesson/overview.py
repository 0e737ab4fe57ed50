"""The two screens that show the whole lesson: its contents, and the learner's record."""

from collections.abc import Iterable

from explainer.links import href
from explainer.views.common.page import Data
from explainer.views.lesson.lesson import FormerStep, Step, Stop
from explainer.views.lesson.problems import first_problem
from explainer.views.lesson.questions import SHOWN
from explainer.views.lesson.state import LessonState


def title_of(step: Step) -> str:
    return first_problem(step).fill(step.title)


def is_done(progress: LessonState, stop: Stop) -> bool | None:
    """None for a step that has nothing to do."""
    step = progress.lesson.by_id[stop.id]
    if step.question:
        return stop in progress.answers
    return step.id in progress.solved if step.challenge else None


def contents(progress: LessonState) -> Data:
    lesson = progress.lesson
    route = {"route": "short"} if progress.short_route else {}
    chapters = []
    for chapter in lesson.chapters:
        if steps := [step for step in chapter.steps if step.extra or progress.is_on_route(step)]:
            entries = [
                {"at": step.id, "title": title_of(step), "done": is_done(progress, Stop(step.id))}
                for step in steps
            ]
            chapters.append(
                {
                    "heading": lesson.heading_of(chapter),
                    "isExtra": chapter.is_extra,
                    "href": href("lesson", {"at": steps[0].id, **route}),
                    "minutes": _minutes(steps),
                    "steps": entries,
                }
            )
    return {
        "title": lesson.title,
        "chapters": chapters,
        "here": progress.at.id,
        "isTheRooms": progress.is_showing,
        "isShort": progress.short_route,
        "minutes": {
            "whole": _minutes(step for step in lesson.steps if not step.extra),
            "short": _minutes(step for step in lesson.steps if step.short),
        },
    }


def _minutes(steps: Iterable[Step]) -> int:
    return round(sum(step.minutes for step in steps))


def record(progress: LessonState) -> Data:
    """The chosen route, and whatever else was tried. An answer is given only once it has been seen."""
    lesson = progress.lesson
    chapters = [
        {
            "title": chapter.title,
            "rows": [_row(progress, s) for s in chapter.steps if _is_listed(progress, s)],
        }
        for chapter in lesson.chapters
    ]
    has_former = any(
        Stop(each.id) in progress.answers or each.id in progress.solved for each in lesson.former
    )
    return {
        "title": lesson.title,
        "chapters": [chapter for chapter in chapters if chapter["rows"]],
        "isTheRooms": progress.is_showing,
        "former": [_former_row(progress, each) for each in lesson.former if has_former],
    }


def _is_listed(progress: LessonState, step: Step) -> bool:
    was_tried = Stop(step.id) in progress.answers or step.id in progress.solved
    return was_tried or (progress.is_on_route(step) and bool(step.question or step.challenge))


def _row(progress: LessonState, step: Step) -> Data:
    first = progress.first_outcome(Stop(step.id))
    later = [stop for stop in progress.answers if stop.id == step.id and stop.version]
    return {
        "at": step.id,
        "title": title_of(step),
        "asks": bool(step.question),
        "wasSeen": first is not None,
        "right": first and first.right,
        "said": first and first.said,
        "truth": first and first.truth,
        "rightLater": any(progress.was_right(stop) for stop in later),
        "solved": step.id in progress.solved if step.challenge else None,
        "idea": first and first_problem(step).fill(step.idea),
    }


def _former_row(progress: LessonState, former: FormerStep) -> Data:
    answer = progress.answers.get(Stop(former.id), SHOWN)
    return {
        "at": former.now,
        "title": former.title,
        "asks": bool(former.choices),
        "wasSeen": answer != SHOWN,
        "right": None if answer == SHOWN else int(answer) == former.right,
        "said": "" if answer == SHOWN else former.choices[int(answer) - 1],
        "truth": "" if answer == SHOWN else former.choices[former.right - 1],
        "rightLater": bool(progress.was_right(Stop(former.now))),
        "solved": former.id in progress.solved if former.had_challenge else None,
        "idea": "",
    }
