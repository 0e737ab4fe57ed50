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
from explainer.views.lesson.lesson import Guess, Lesson, Step, Stop
from explainer.views.lesson.problems import MOST_COMBINATIONS, Problem, first_problem
from explainer.views.lesson.questions import fresh_problems, question_of
from explainer.views.pages import MENU, page_named, view_named, view_names

FEWEST_ANSWERS, MOST_ANSWERS = 2, 6
# For the guesses that are made on the view: what its state must hold, a view that has it, and their beliefs.
_MADE_ON_THE_VIEW = {
    "one-hot": ("draft", "accuracy", ("count", "place")),
    "line": ("line", "plane", ("sides",)),
}
_MAY_BE_EMPTY = ("“question”", "“recap”", "“idea”", "“notes”", "“quiz”", "“options”")


@contextmanager
def at(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def check_lesson(lesson: Lesson) -> None:
    if not lesson.steps:
        raise InputError("“step” is missing. Add it.")
    if all(step.extra for step in lesson.steps):
        raise InputError("every step is an “extra”, so there is no route. Take that off some.")
    taken: set[str] = set()
    for number, step in enumerate(lesson.steps, start=1):
        with at(f"step {number}"):
            _check_id(step.id, taken)
            _check_step(step, lesson)
    for number, former in enumerate(lesson.former, start=1):
        with at(f"former {number}"):
            _check_id(former.id, taken)
            if former.choices and not 1 <= former.right <= len(former.choices):
                raise InputError("“right” should be the number of one of its choices.")


def _check_id(name: str, taken: set[str]) -> None:
    if not re.fullmatch(r"[\w-]+", name) or name in taken:
        raise InputError(f"“id” should be a word that no other step uses, such as my-step, not “{name}”.")
    taken.add(name)


def _check_step(step: Step, lesson: Lesson) -> None:
    if not 0 < step.minutes <= 600:
        raise InputError("“minutes” should be above 0, and at most 600.")
    if step.short and step.extra:
        raise InputError("an “extra” is on neither route, so it cannot be “short”.")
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
    for field, text in step.texts.items():
        if not text.strip() and not field.endswith(_MAY_BE_EMPTY):
            raise InputError(f"{field} is empty. Add its words.")
        with at(field):
            if step.formulas is not None:
                _check_markup(text, problem, lesson)
                text = markup.without_formulas(text)
            elif re.search(r"\$[^$]*\\[a-zA-Z]+\{[^$]*\$", text):
                raise InputError("a formula needs the line format = 3 at the top of the file.")
            _check_placeholders(text, problem.quantities)


def _check_view(step: Step) -> None:
    needs_one = (
        step.state or step.then is not None or step.show or step.reveal or step.press or step.challenge
    )
    if step.view not in view_names() and (step.view or needs_one):
        raise InputError(f"“view” should be one of {', '.join(view_names())}, not “{step.view}”.")
    for field, parts in (("show", step.show or ()), ("reveal", step.reveal)):
        for part in parts:
            if part not in (known := view_named(step.view).lesson_parts):
                advice = f"Choose from {', '.join(known)}." if known else "It has no parts: leave this out."
                raise InputError(f"“{field}”: this view has no “{part}”. {advice}")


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
    if guess.kind in _MADE_ON_THE_VIEW:
        needed, view, beliefs = _MADE_ON_THE_VIEW[guess.kind]
        if not (problem.step.view and hasattr(problem.before, needed)):
            raise InputError(f'“kind” {guess.kind} needs a view such as "{view}".')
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
    withins = (guess.within, *(belief.within for belief in guess.beliefs if belief.within))
    if guess.kind != "pick" and not all(0 < within < math.inf for within in withins):
        raise InputError("“within” should say how near an answer must be, such as 0.01.")
    # Reading a training view's numbers would train it, which can wait for the lecture.
    if not (problem.step.view and problem.view.trains) and not question_of(problem).is_fair():
        possible = "a share from 0 to 1" if guess.kind in ("percent", "bar") else "a possible answer"
        raise InputError(f"“truth” should be {possible}, and differ from each belief's value.")


def _check_markup(text: str, problem: Problem, lesson: Lesson) -> None:
    formulas = problem.step.formulas or {}
    markup.paragraphs(text, str, formulas)
    _check_links(text, lesson)
    if lesson.format > 2:
        _check_dollar_signs(text)
    for source in markup.formulas_in(text):
        values = list(formulas[source].values())
        with at(f"the formula ${source}$"):
            _check_placeholders(" ".join(values), problem.quantities)
            # In LaTeX, braces only group. Where no command or power asks for them, a number was meant.
            for match in markup.PLACEHOLDER.finditer(source):
                is_argument = re.search(r"([_^}\]]|\\[a-zA-Z]+)$", source[: match.start()]) and not match[2]
                if match[1] in problem.quantities and match[0] not in values and not is_argument:
                    raise InputError(f"write \\val{match[0]} for that number.")


def _check_dollar_signs(text: str) -> None:
    if stray := re.search(r"\\([a-zA-Z]+|[(\]])", markup.without_formulas(text)):
        raise InputError(f"{stray[0]} is outside a formula. Put LaTeX between $ signs.")
    for source in markup.formulas_in(text):
        if re.fullmatch(r"\d.*\s", source, re.DOTALL) and re.search(rf"\${re.escape(source)}\$\d", text):
            raise InputError(f"“${source}$” would be read as a formula. For a price, write \\$.")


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
            elif "at" in link and not lesson.has(Stop.parse(link.text("at"))):
                raise link.refusal("at", f"one of {', '.join(lesson.by_id)}")


def _check_placeholders(text: str, quantities: Quantities) -> None:
    for match in markup.PLACEHOLDER.finditer(text):
        if match[1] not in quantities:
            advice = f"Choose from {', '.join(quantities)}." if quantities else "This step has no numbers."
            raise InputError(f"{match[0]} is not known here. {advice}")
    # Other braces may be meant, as in "the set {1, 2}". Beside the name of a number they are a slip.
    for match in re.finditer(r"\{\s*(\w+)|(\w+)\s*\}", markup.PLACEHOLDER.sub("…", text)):
        if (name := match[1] or match[2]) in quantities:
            raise InputError(f"“{match[0]}” should be written {{{name}}}.")
