"""Finding the slips in a lesson before it is taught."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from explainer.errors import InputError
from explainer.links import Link
from explainer.views.common.quantities import Quantities, named
from explainer.views.lesson import markup
from explainer.views.lesson.arithmetic import calculation
from explainer.views.lesson.goals import Condition, all_hold
from explainer.views.lesson.lesson import Guess, Lesson, Step
from explainer.views.lesson.problems import MOST_COMBINATIONS, Problem, first_problem
from explainer.views.lesson.questions import fresh_problems, question_of
from explainer.views.lesson.state import Stop, has_stop
from explainer.views.pages import MENU, page_named, view_named, view_names

FEWEST_ANSWERS, MOST_ANSWERS = 2, 6
# For the kinds of guess that need one view: that view, and the beliefs that they can tell.
_ON_ONE_VIEW = {"one-hot": ("accuracy", ("count", "place")), "line": ("plane", ("sides",))}


@contextmanager
def at(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def check_lesson(lesson: Lesson) -> None:
    if not lesson.steps:
        raise InputError("“step” is missing. Add it.")
    taken: set[str] = set()
    for number, step in enumerate(lesson.steps, start=1):
        with at(f"step {number}"):
            _check_id(step.id, taken)
            _check_step(step, lesson)
    for number, former in enumerate(lesson.former, start=1):
        with at(f"former {number}"):
            _check_id(former.id, taken)
            if former.now not in lesson.by_id:
                raise InputError(f"“now” should be the id of a step, not “{former.now}”.")
            if former.choices and not 1 <= former.right <= len(former.choices):
                raise InputError("“right” should be the number of one of its choices.")


def _check_id(name: str, taken: set[str]) -> None:
    if not re.fullmatch(r"[\w-]+", name) or name in taken:
        raise InputError(f"“id” should be a word that no other step uses, such as my-step, not “{name}”.")
    taken.add(name)


def _check_step(step: Step, lesson: Lesson) -> None:
    if not 0 < step.minutes <= 600:
        raise InputError("“minutes” should be above 0, and at most 600.")
    _check_view(step)
    _check_numbers(step)
    problem = first_problem(step)
    _check_question(problem)
    if step.challenge:
        with at("challenge: “goal”"):
            if not step.challenge.goal:
                raise InputError("give at least one comparison.")
            for text in step.challenge.goal:
                Condition.parse(text).check(problem.comparable(problem.after))
    for field, text in _texts(step).items():
        with at(field):
            if lesson.format > 1:
                markup.paragraphs(text, fill=str)
                _check_links(text, lesson)
            _check_placeholders(text, problem.quantities)


def _check_view(step: Step) -> None:
    needs_one = step.state or step.then is not None or step.show or step.reveal or step.challenge
    if step.view not in view_names() and (step.view or needs_one):
        raise InputError(f"“view” should be one of {', '.join(view_names())}, not “{step.view}”.")
    for field, parts in (("show", step.show or ()), ("reveal", step.reveal)):
        for part in parts:
            if part not in (known := view_named(step.view).lesson_parts):
                raise InputError(f"“{field}”: this view has no “{part}”. Choose from {', '.join(known)}.")


def _check_numbers(step: Step) -> None:
    """Tries each value under `vary` once, in the view and in the working."""
    with at("“vary”"):
        if not 0 < math.prod(map(len, step.vary.values())) <= MOST_COMBINATIONS:
            raise InputError(f"its lists should make 1 to {MOST_COMBINATIONS:,} combinations.")
        if step.vary and not step.question:
            raise InputError("only a step with a question can vary.")
    first = first_problem(step)
    others = [{**first.chosen, name: value} for name, values in step.vary.items() for value in values[1:]]
    for problem in (first, *(replace(first, chosen=chosen) for chosen in others)):
        if step.view:
            with at("“state”"):
                _ = problem.before
            with at("“then”"):
                _ = problem.after
        with at("“work”"):
            _ = problem.quantities
    with at("“only_if”"):
        for text in step.only_if:
            Condition.parse(text).check(first.quantities)
        if not all_hold(step.only_if, first.quantities):
            raise InputError("it should hold for the first value of each list under “vary”.")


def _check_question(problem: Problem) -> None:
    step = problem.step
    if not step.question:
        if step.answers or step.guess:
            raise InputError("“question” is missing. Add it.")
        return
    if step.guess and step.answers:
        raise InputError("give either “answer” or “guess”, not both.")
    if step.guess:
        with at("guess"):
            _check_guess(step.guess, problem)
    elif not _is_a_choice(len(step.answers)) or sum(answer.right for answer in step.answers) != 1:
        raise InputError(f"“answer”: give 2 to {MOST_ANSWERS} answers, exactly one with right = true.")
    if step.vary and not next(fresh_problems(step), None):
        raise InputError("“vary” gives no second problem. Add values, or loosen “only_if”.")


def _is_a_choice(count: int) -> bool:
    return FEWEST_ANSWERS <= count <= MOST_ANSWERS


def _check_guess(guess: Guess, problem: Problem) -> None:
    values = {f"belief {number}: “value”": each.value for number, each in enumerate(guess.beliefs, start=1)}
    if guess.kind in _ON_ONE_VIEW:
        view, beliefs = _ON_ONE_VIEW[guess.kind]
        if problem.step.view != view:
            raise InputError(f'“kind” {guess.kind} needs view = "{view}".')
        for field, value in values.items():
            if value not in beliefs:
                raise InputError(f"{field} should be {' or '.join(beliefs)}.")
        with at("“options”"):
            question_of(problem).proposals()
        return
    if not guess.truth:
        raise InputError("“truth” is missing. Add it.")
    check = named if guess.kind == "pick" else calculation
    for field, value in {"“truth”": guess.truth, "“mark”": guess.mark or guess.truth, **values}.items():
        with at(field):
            check(value, problem.quantities)
    if guess.kind == "pick" and not _is_a_choice(len(guess.options)):
        raise InputError(f"“options”: give 2 to {MOST_ANSWERS}.")
    if guess.kind != "pick" and not guess.within > 0:
        raise InputError("“within” should say how near an answer must be, such as 0.01.")
    # Reading a training view's numbers would train it, which can wait for the lecture.
    if not (problem.step.view and problem.view.trains) and not question_of(problem).is_fair():
        possible = "a share from 0 to 1" if guess.kind in ("percent", "bar") else "a possible answer"
        raise InputError(f"“truth” should be {possible}, and differ from each belief's value.")


def _texts(step: Step) -> dict[str, str]:
    texts = {"“title”": step.title, "“text”": step.text}
    for number, answer in enumerate(step.answers, start=1):
        texts |= {f"answer {number}: “text”": answer.text, f"answer {number}: “reply”": answer.reply}
    if step.challenge:
        texts |= {"challenge: “task”": step.challenge.task, "challenge: “hint”": step.challenge.hint}
    optional = {
        "“question”": step.question,
        "“recap”": step.recap,
        "“idea”": step.idea,
        "“notes”": step.notes,
    }
    if guess := step.guess:
        texts["guess: “reply”"] = guess.reply
        texts |= {f"guess: belief {n}: “reply”": each.reply for n, each in enumerate(guess.beliefs, start=1)}
        optional |= {"guess: “quiz”": guess.quiz, "guess: “options”": " ".join(guess.options)}
    for field, text in texts.items():
        if not text.strip():
            raise InputError(f"{field} is empty. Add its words.")
    return texts | optional


def _check_links(text: str, lesson: Lesson) -> None:
    pages = {entry.path: name for name, entry in MENU.items()}
    for path, query in markup.page_links(text):
        link = Link.parse(query)
        with at(f"the link to ./{path}"):
            if path not in pages:
                raise InputError(
                    f"there is no such page. Choose from {', '.join(f'./{each}' for each in pages)}."
                )
            if path != "lesson":
                page_named(pages[path]).state.from_link(link)
            elif "at" in link and not has_stop(lesson, Stop.parse(link.text("at"))):
                raise link.refusal("at", f"one of {', '.join(lesson.by_id)}")


def _check_placeholders(text: str, quantities: Quantities) -> None:
    for match in markup.PLACEHOLDER.finditer(text):
        if match[1] not in quantities:
            raise InputError(f"{match[0]} is not known here. Choose from {', '.join(quantities)}.")
    # Other braces may be meant, as in "the set {1, 2}". Beside the name of a number they are a slip.
    for match in re.finditer(r"\{\s*(\w+)|(\w+)\s*\}", markup.PLACEHOLDER.sub("…", text)):
        if (name := match[1] or match[2]) in quantities:
            raise InputError(f"“{match[0]}” should be written {{{name}}}.")
