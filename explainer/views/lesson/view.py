"""The Lesson page: a step's words and question, beside the part of another page's view that it is about."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from explainer.errors import InputError
from explainer.links import Link
from explainer.views.common.blocks import Block, tag
from explainer.views.common.page import Data, Message, Page, unknown_message
from explainer.views.lesson import figures, markup, overview, route
from explainer.views.lesson.questions import SHOWN, Line, OneHot, Outcome, Question, question_of
from explainer.views.lesson.state import ASKING, CONTENTS, RECORD, SECOND_LOOK, STEP, LessonState


def show(progress: LessonState) -> Data:
    screens = {STEP: _step, CONTENTS: overview.contents, RECORD: overview.record}
    return {
        "words": progress.lesson.words,
        "screen": progress.screen,
        "isFromALink": bool(progress.own),
        progress.screen: screens[progress.screen](progress),
    }


def _step(progress: LessonState) -> Data:
    """The reply and the challenge reach the browser only once the question is answered."""
    step, problem = progress.step, progress.problem
    question = question_of(problem) if step.question else None
    outcome = question.judge(progress.answer) if question and progress.answer else None
    challenge = None if progress.is_open else step.challenge
    return {
        "at": str(progress.at),
        "chapter": _chapter(progress),
        "isSecondLook": progress.at.version == SECOND_LOOK,
        "title": problem.fill(step.title),
        "text": _prose(progress, step.text),
        "recap": _prose(progress, step.recap) if step.recap else None,
        "isOpen": progress.is_open,
        "question": question
        and {"kind": question.kind, "text": _prose(progress, step.question), **question.controls()},
        "outcome": outcome and asdict(outcome) | {"replies": _prose(progress, *outcome.replies)},
        "hasAnother": bool(outcome and step.vary) and progress.at.version != SECOND_LOOK,
        "challenge": challenge
        and {"task": _prose(progress, challenge.task), "hint": _prose(progress, challenge.hint)},
        "solved": step.id in progress.solved,
        "stage": _stage(progress, question, outcome)
        if step.view and not isinstance(question, OneHot)
        else None,
    }


def _prose(progress: LessonState, *texts: str) -> Sequence[Block]:
    fill = progress.problem.fill
    if progress.lesson.format == 1:  # its texts are plain
        return [tag("p", fill(text)) for text in texts]
    return [block for text in texts for block in markup.paragraphs(text, fill)]


def _chapter(progress: LessonState) -> Data:
    lesson = progress.lesson
    chapter = lesson.chapter_of(progress.step)
    stops = route.chapter_stops(progress, chapter)
    return {
        "number": lesson.chapters.index(chapter) + 1,
        "title": chapter.title,
        "place": stops.index(route.on_the_route(progress.at)),
        "stops": [
            {
                "at": str(stop),
                "title": overview.title_of(lesson.by_id[stop.id]),
                "done": overview.is_done(progress, stop),
            }
            for stop in stops
        ],
    }


def _stage(progress: LessonState, question: Question | None, outcome: Outcome | None) -> Data:
    step, view = progress.step, progress.problem.view
    parts = view.usual_parts if step.show is None else step.show
    is_hiding = progress.is_open and step.hides_results
    if is_hiding:
        parts = view.without_results(parts)
    data = view.show(progress.view_state, parts if progress.is_open else (*parts, *step.reveal))
    if isinstance(question, Line) and outcome:
        data = {**data, "guess": outcome.drawing.get("said")}
    return {
        "script": view.script,
        "data": data,
        "isHiding": is_hiding,
        "isLocked": _is_locked(progress),
    }


def _is_locked(progress: LessonState) -> bool:
    """Playing with the view would give the answer away, unless that is how the question is answered."""
    return progress.is_open and not isinstance(question_of(progress.problem), Line)


def edit(progress: LessonState, message: Message) -> LessonState:
    # A message names the step that it was meant for, so that a late one cannot reach the next.
    is_for_this_step = progress.screen == STEP and message.get("at") == str(progress.at)
    match message.get("do"):
        case "forward" if progress.screen == STEP and progress.is_open:
            return _answer(progress, message.get("answer") if is_for_this_step else None)
        case "forward" | "next":
            return route.neighbour(progress, 1)
        case "back":
            return route.neighbour(progress, -1)
        case "go":
            return _go(progress, message)
        case "route":
            chosen = replace(
                progress, short_route=bool(message.get("short")) and progress.lesson.has_short_route
            )
            return chosen.moved(route.first_stop(chosen), CONTENTS)
        case "own":
            return progress.own_progress()
        case "start-again":
            blank = replace(progress, answers={}, solved=frozenset())
            return blank.moved(route.first_stop(blank))
        case "answer" | "another" | "reset" | "view" | "propose":
            return _edit_step(progress, message) if is_for_this_step else progress
    raise unknown_message(message)


def _go(progress: LessonState, message: Message) -> LessonState:
    link = {**progress.moved(progress.at).to_link(), "at": str(message.get("to", progress.at))}
    return LessonState.from_link(Link({**link, "screen": str(message.get("screen", STEP))}))


def _edit_step(progress: LessonState, message: Message) -> LessonState:
    step, problem = progress.step, progress.problem
    match message["do"]:
        case "answer" if progress.is_open:
            return _answer(progress, message.get("answer"))
        case "another" if step.vary:
            return route.another_problem(progress)
        case "reset":
            return replace(progress, again=ASKING if progress.at in progress.answers else "", view="")
        case "view" if step.view and not _is_locked(progress):
            return progress.with_view(problem.view.edit(progress.view_state, message.get("message", {})))
        case "propose" if progress.is_open and isinstance(line := question_of(problem), Line):
            return progress.with_view(line.plane_of(str(message["answer"])))
    return progress


def _answer(progress: LessonState, given: str | None) -> LessonState:
    question = question_of(progress.problem)
    if isinstance(question, Line) and given != SHOWN and (given or progress.view):
        given = question.answer_of(progress.view_state)
    answer = SHOWN if given in (None, SHOWN) else question.stored(str(given))
    if not question.accepts(answer):
        raise InputError("That is not an answer to this question. Reload the page, and answer again.")
    return progress.answered(answer)


def ask(progress: LessonState, message: Message) -> Data:
    """For what only a lecturer asks for. It is not in `show`, as it gives the answer away."""
    step = progress.step
    question = question_of(progress.problem) if step.question else None
    match message.get("do"):
        case "proposals":
            return {"proposals": question.proposals() if question else []}
        case "notes":
            following = route.neighbour(progress, 1)
            return {
                "title": progress.problem.fill(step.title),
                "notes": _prose(progress, step.notes),
                "truth": question and question.judge(SHOWN).truth,
                "next": overview.title_of(following.step) if following.screen == STEP else None,
            }
    raise unknown_message(message)


PAGE = Page(LessonState, show, edit, ask=ask, views=figures.VIEWS)
