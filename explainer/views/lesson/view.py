"""The Lesson page: a step's words and question, beside the part of another page's view that it is about."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from explainer.errors import InputError
from explainer.links import Link
from explainer.views.common.page import ONLY_THE_VIEW, Data, Message, Page, unknown_message
from explainer.views.lesson import figures, overview, route
from explainer.views.lesson.questions import SHOWN, Line, OneHot, Outcome, Question, question_of
from explainer.views.lesson.state import ASKING, CONTENTS, FOLDS, RECORD, SECOND_LOOK, STEP, LessonState


def show(progress: LessonState) -> Data:
    screens = {STEP: _step, CONTENTS: overview.contents, RECORD: overview.record}
    return {
        "words": progress.lesson.words,
        "screen": progress.screen,
        "isShowing": progress.is_showing,
        "isUntouched": not (progress.answers or progress.solved),
        "isFromALink": bool(progress.own) and not progress.is_showing,
        progress.screen: screens[progress.screen](progress),
    }


def _step(progress: LessonState) -> Data:
    """The reply and the challenge reach the browser only once the question is answered."""
    step, problem = progress.step, progress.problem
    question = question_of(problem) if step.question else None
    outcome = (
        question.judge(progress.answer).worded(progress.lesson.words)
        if question and progress.answer
        else None
    )
    challenge = None if progress.is_open else step.challenge
    return {
        "at": str(progress.at),
        "chapter": _chapter(progress),
        "isSecondLook": progress.at.version == SECOND_LOOK,
        "title": problem.fill(step.title),
        "text": problem.prose(step.text),
        "recap": problem.prose(step.recap) if step.recap else None,
        "unfolded": sorted(progress.unfolded),
        "isOpen": progress.is_open,
        "question": question
        and {"kind": question.kind, "text": problem.prose(step.question), **question.controls()},
        "outcome": outcome and asdict(outcome) | {"replies": problem.prose(*outcome.replies)},
        "hasAnother": bool(outcome and step.vary) and progress.at.version != SECOND_LOOK,
        "challenge": challenge
        and {"task": problem.prose(challenge.task), "hint": problem.prose(challenge.hint)},
        "solved": step.id in progress.solved,
        "meetsGoal": bool(challenge and progress.view) and problem.is_solved_by(progress.view_state),
        "stage": _stage(progress, question, outcome)
        if step.view and not isinstance(question, OneHot)
        else None,
    }


def _chapter(progress: LessonState) -> Data:
    lesson = progress.lesson
    chapter = lesson.chapter_of(progress.step)
    stops = route.chapter_stops(progress, chapter)
    return {
        "heading": lesson.heading_of(chapter),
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
        "isMoved": _is_moved(progress),
        "presses": _presses(progress),
    }


def _is_moved(progress: LessonState) -> bool:
    """Where a line is the answer, looking at a picture does not count as giving one."""
    if progress.is_open and isinstance(question := question_of(progress.problem), Line):
        return question.answer_of(progress.view_state) != question.answer_of(progress.problem.before)
    return bool(progress.view)


def _presses(progress: LessonState) -> Sequence[str]:
    """The buttons that a clicker presses before it moves on. One that is not on screen is passed over."""
    step, problem = progress.step, progress.problem
    if progress.is_open:
        return ()
    usual = (problem.view.main_action,) if problem.view.main_action else ()
    return usual if step.press is None else step.press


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
            is_short = bool(message.get("short")) and progress.lesson.has_short_route
            chosen = replace(progress, short_route=is_short)
            return chosen if chosen.is_on_route(chosen.step) else chosen.from_the_start(CONTENTS)
        case "present":
            showing = progress.as_a_new_showing()
            return (
                replace(showing, short_route=False).from_the_start() if message.get("fromStart") else showing
            )
        case "own" if progress.is_showing:
            own = replace(progress.own_progress(), short_route=progress.short_route)
            return own.moved(route.on_the_route(progress.at), progress.screen)
        case "own":
            return progress.own_progress()
        case "start-again":
            return replace(progress, answers={}, solved=frozenset()).from_the_start()
        case "answer" | "another" | "reset" | "view" | "propose" | "unfold":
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
        case "unfold":
            return replace(progress, unfolded=frozenset(FOLDS).intersection(message.get("folds", ())))
        case "reset":
            return replace(progress, again=ASKING if progress.at in progress.answers else "", view="")
        case "view" if step.view and not _is_locked(progress):
            return progress.with_view(problem.view.edit(progress.view_state, message.get("message", {})))
        case "propose" if progress.is_open and isinstance(line := question_of(problem), Line):
            return progress.with_view(line.plane_of(str(message["answer"])))
    return progress


def _answer(progress: LessonState, given: str | None) -> LessonState:
    question = question_of(progress.problem)
    if isinstance(question, Line) and given != SHOWN and (given or _is_moved(progress)):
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
            if progress.screen != STEP:
                title = progress.lesson.words[progress.screen]
                next_title = overview.title_of(step) if progress.screen == CONTENTS else None
                return {"title": title, "notes": [], "truth": None, "next": next_title}
            return {
                "title": progress.problem.fill(step.title),
                "notes": progress.problem.prose(step.notes),
                "truth": question and question.judge(SHOWN).worded(progress.lesson.words).truth,
                "next": overview.title_of(following.step) if following.screen == STEP else None,
            }
    raise unknown_message(message)


_UNDO_NAMES = {
    **dict.fromkeys(("next", "back", "go", "route", "another", "unfold", "propose", "own"), ONLY_THE_VIEW),
    "answer": "answering",
    "forward": "moving on",
    "reset": "resetting the step",
    "view": "changing the figure",
    "present": "starting the lecture",
    "start-again": "starting again",
}
PAGE = Page(LessonState, show, edit, ask=ask, views=figures.VIEWS, undo_names=_UNDO_NAMES)
