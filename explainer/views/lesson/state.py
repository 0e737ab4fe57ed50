"""Where a learner is and what they have done. All of it is in the link."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from explainer.links import Link, Parameters, query_of, without_empty
from explainer.views.common.page import PageState
from explainer.views.common.work import NO_WORK, Work
from explainer.views.lesson.lesson import Lesson, Step, Stop
from explainer.views.lesson.problems import Problem, first_problem
from explainer.views.lesson.questions import SHOWN, Outcome, problem_number, question_of
from explainer.views.lesson.source import current_lesson

STEP, CONTENTS, RECORD = SCREENS = ("step", "contents", "record")
ASKING = "ask"  # in place of an answer: the question has been put again
SECOND_LOOK = 1  # the version of a missed step that comes back at the end of its chapter
LAST_VERSION = 99
FOLDS = ("recap", "text", "hint")


@dataclass(frozen=True)
class LessonState(PageState):
    lesson: Lesson = field(repr=False)
    at: Stop
    screen: str = STEP
    short_route: bool = False
    answers: Mapping[Stop, str] = field(default_factory=dict)  # first answers, which never change
    solved: frozenset[str] = frozenset()
    again: str = ""  # after Reset: ASKING, and then the answer that is not for the record
    view: str = ""  # the query of this step's view, once the learner has changed it
    own: str = ""  # the query of the learner's own progress, while other answers are in its place
    is_showing: bool = False  # whether these are a room's answers, which end with the lecture
    unfolded: frozenset[str] = frozenset()

    @property
    def step(self) -> Step:
        return self.lesson.by_id[self.at.id]

    @property
    def problem(self) -> Problem:
        return problem_number(self.step, self.at.version)

    @property
    def answer(self) -> str | None:
        """The answer on show."""
        return None if self.again == ASKING else self.again or self.answers.get(self.at)

    @property
    def is_open(self) -> bool:
        """Whether the step is waiting for a prediction."""
        return bool(self.step.question) and self.answer is None

    @property
    def view_state(self) -> Any:
        if self.view:
            return self.problem.view.read(Link.parse(self.view))
        return self.problem.before if self.is_open else self.problem.after

    def is_on_route(self, step: Step) -> bool:
        return step.short if self.short_route else not step.extra

    def first_outcome(self, stop: Stop) -> Outcome | None:
        if stop not in self.answers:
            return None
        question = question_of(problem_number(self.lesson.by_id[stop.id], stop.version))
        return question.judge(self.answers[stop]).worded(self.lesson.words)

    def was_right(self, stop: Stop) -> bool | None:
        outcome = self.first_outcome(stop)
        return outcome.right if outcome else None

    def moved(self, stop: Stop, screen: str = STEP) -> Self:
        return replace(self, at=stop, screen=screen, again="", view="", unfolded=frozenset())

    def from_the_start(self, screen: str = STEP) -> Self:
        return self.moved(next(Stop(step.id) for step in self.lesson.steps if self.is_on_route(step)), screen)

    def as_a_new_showing(self) -> Self:
        """At the same step, with nothing answered. The lecturer's own progress waits until it ends."""
        own = self.own_progress()
        clean = replace(self, answers={}, solved=frozenset(), is_showing=True)
        clean = replace(clean, own=query_of(own.to_link()) if own.answers or own.solved else "")
        # A link may show a step that is already revealed, or a view that has been set up.
        was_prepared = not self.is_showing and (self.again == SHOWN or not self.step.question)
        if self.screen == RECORD:
            return clean.from_the_start()
        return clean if was_prepared else clean.moved(Stop(self.at.id), self.screen)

    def answered(self, answer: str) -> Self:
        if self.at in self.answers:
            return replace(self, again=answer, view="")
        return replace(self, answers={**self.answers, self.at: answer}, again="", view="")

    def with_view(self, state: Any) -> Self:
        """After the learner has brought the step's view to `state`, which may solve its challenge."""
        untouched = replace(self, view="")
        if state.to_link() == untouched.view_state.to_link():
            return untouched
        solves = not self.is_open and self.problem.is_solved_by(state)
        # A view at its page's default has an empty query, and "?" tells that from an untouched one.
        view = "?" + query_of(state.to_link())
        return replace(self, view=view, solved=self.solved | {self.at.id} if solves else self.solved)

    @classmethod
    def from_link(cls, link: Link, work: Work = NO_WORK) -> Self:
        """Leaves out what this lesson does not have: a link may come from before its file was edited."""
        lesson = current_lesson()
        known = {*lesson.by_id, *(former.id for former in lesson.former)}
        progress = cls(
            lesson,
            Stop(lesson.steps[0].id),
            short_route=link.choice("route", ("whole", "short"), "whole") == "short"
            and lesson.has_short_route,
            answers=_answers(link, lesson),
            solved=frozenset(known.intersection(link.text("solved").split(","))),
            own=link.text("own"),
            is_showing=link.flag("showing"),
        ).from_the_start(link.choice("screen", SCREENS, STEP))
        if "step" in link and "at" not in link:
            progress = progress._at_numbered_step(link)
        else:
            stop = Stop.parse(link.text("at", progress.at.id))
            if not lesson.has(stop):
                return replace(progress, screen=CONTENTS)
            again = link.text("again")
            is_sound = again == ASKING or _fits(lesson, stop, again)
            progress = replace(progress, at=stop, again=again if is_sound else "")
        if progress.screen == STEP and progress.step.view and link.text("view"):
            progress = replace(progress, view=link.text("view"))
            progress.problem.view.quantities(progress.view_state)  # refuses a damaged view
        return replace(progress, unfolded=frozenset(link.choices("open", FOLDS)))

    def _at_numbered_step(self, link: Link) -> Self:
        """`step=N` counts the steps of the former edition, if there is one. The record comes last."""
        lesson = self.lesson
        ids = [former.now for former in lesson.former] or list(lesson.by_id)
        number = link.integer("step", 1, 1, len(ids) + 1)
        if number > len(ids):
            return self.moved(Stop(lesson.steps[-1].id), RECORD)
        if ids[number - 1] not in lesson.by_id:
            return replace(self, screen=CONTENTS)
        moved = self.moved(Stop(ids[number - 1]))
        had_passed = lesson.former and (Stop(lesson.former[number - 1].id) in self.answers or "view" in link)
        return replace(moved, again=SHOWN) if had_passed and moved.is_open else moved

    def to_link(self) -> Parameters:
        return without_empty(
            at=str(self.at),
            screen=self.screen != STEP and self.screen,
            route=self.short_route and "short",
            answers=",".join(f"{stop}.{answer}" for stop, answer in self.answers.items()),
            solved=",".join(sorted(self.solved)),
            again=self.again,
            view=self.view,
            open=",".join(sorted(self.unfolded)),
            showing=self.is_showing,
            own=self.own,
        )

    def place(self) -> str:
        return f"{self.screen} {self.at}"

    def own_progress(self) -> Self:
        if not (self.own or self.is_showing):
            return self
        return self.from_link(Link.parse(self.own))

    def arriving_after(self, earlier: Self) -> Self:
        """Back, and a lecturer's link, keep the learner's answers. Another record sets them aside."""
        given = {stop: answer for stop, answer in self.answers.items() if answer != SHOWN}
        own = earlier.own_progress()
        if earlier.is_showing and (self.is_showing or not given):
            answers, solved = {**self.answers, **earlier.answers}, self.solved | earlier.solved
            return replace(self, answers=answers, solved=solved, own=earlier.own, is_showing=True)
        if self.is_showing:
            return replace(self, own=query_of(own.to_link()))
        for known in (own,) if earlier.is_showing else (earlier, own):
            if given.items() <= known.answers.items():
                answers = {**self.answers, **known.answers}
                return replace(self, answers=answers, solved=self.solved | known.solved, own=known.own)
        holds_own = own.answers.items() <= self.answers.items() and own.solved <= self.solved
        return replace(self, own="" if holds_own else query_of(own.to_link()))

    def after_undoing(self, undone: Sequence[Link]) -> Self:
        """Undo opens a question again, as Reset does. Its answer has been seen, so the first one stays."""
        answers = dict(self.answers)
        for link in undone:
            if (link.text("own"), link.flag("showing")) == (self.own, self.is_showing):
                answers = _answers(link, self.lesson) | answers
        return replace(
            self, answers=answers, again=ASKING if self.is_open and self.at in answers else self.again
        )

    def link_for_others(self) -> Parameters:
        """The step as it looks now, without anyone's answers. Only the record's own link carries those."""
        if self.screen == RECORD and not self.is_showing:
            return replace(self, own="").to_link()
        again = SHOWN if self.screen == STEP and self.answer else ""
        return replace(self, answers={}, solved=frozenset(), again=again, own="", is_showing=False).to_link()

    def link_leaves_out(self) -> Sequence[str]:
        return ("your answers",) if self.answers and (self.screen != RECORD or self.is_showing) else ()

    def work_made(self) -> Sequence[str]:
        count = len(self.own_progress().answers)
        return [f"{count} lesson answer{'s' * (count > 1)}"] if count else []


def _answers(link: Link, lesson: Lesson) -> dict[Stop, str]:
    pairs = [part.partition(".") for part in link.text("answers").split(",") if part]
    if not all(answer for _, _, answer in pairs):
        raise link.refusal("answers", "a list such as tie.2,half.1")
    answers = {}
    for name, _, answer in pairs:
        stop = Stop.parse(name)
        if _fits(lesson, stop, answer):
            answers[stop] = answer
        elif answer == "0" and _fits(lesson, stop, SHOWN):  # where choices count from 1, 0 is none of them
            answers[stop] = SHOWN
    return answers


def _fits(lesson: Lesson, stop: Stop, answer: str) -> bool:
    if lesson.has(stop):
        step = lesson.by_id[stop.id]
        return bool(step.question) and question_of(first_problem(step)).accepts(answer)
    counts = [len(former.choices) for former in lesson.former if Stop(former.id) == stop]
    return bool(counts) and answer in (SHOWN, *map(str, range(1, counts[0] + 1)))
