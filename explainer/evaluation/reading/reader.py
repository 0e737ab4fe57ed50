"""Read predictions from one source, or truth and predictions from two."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from explainer.errors import InputError
from explainer.evaluation import checks
from explainer.evaluation.reading import (
    assembly,
    downloads,
    examples,
    layouts,
    pairing,
    roles,
    sources,
    whole_test,
)
from explainer.evaluation.reading.choices import Choices, Role
from explainer.evaluation.reading.columns import Parsed
from explainer.evaluation.reading.results import Answer, Question, Reading, ReadingError, Undecided
from explainer.evaluation.reading.sources import Source

_MOST_ANSWERS = 6


def read_table(source: Source, predictions: Source | None = None, choices: Choices | None = None) -> Reading:
    """The table, if the input says how to read it. Otherwise raises a Question, or a ReadingError.

    A source is a Path, a file's bytes or pasted text. With two, the first is the truth.

    >>> read_table("label,cat,dog\\ndog,0.2,0.8\\ncat,0.4,0.6").table.accuracy
    0.5
    """
    load = cache(lambda: sources.load(source, predictions))
    parse = cache(lambda way: pairing.parse(load().contents, way))

    def read(way: Choices) -> Reading:
        parsed, found = Parsed([]), roles.Roles({role: [] for role in Role})
        try:
            # Only these choices change the parse, so readings that differ in others share one.
            parsed = parse(Choices(sheet=way.sheet, header=way.header, pair_by=way.pair_by, swap=way.swap))
            contents, text = load()
            way = downloads.with_its_own_answers(parsed, way)
            parsed = layouts.with_a_row_for_each_example(parsed, way)
            roles.assign(found, parsed.columns, way)
            if way.swap and len(contents) == 1:  # two files were swapped as they were parsed
                roles.swap(found)
            examples.check(found, way)
            reading = assembly.reading_of(parsed, found, way)
            roles.check_the_truth(reading.table, found, way)
            whole_test.check(reading.table, found, parsed, text, way)
            return reading
        except (InputError, Undecided) as problem:
            seen = roles.by_title(found, parsed.columns), parsed.sheets, parsed.preview()
            if undecided := _as_undecided(problem, way):
                ways = list(undecided.ways.items())[:_MOST_ANSWERS]
                answers = [Answer(label, replace(way, **changes)) for label, changes in ways]
                raise Question(str(undecided), answers, *seen, undecided.about, undecided.is_choice) from None
            refusal = str(problem)
            if not found[Role.SCORE] and not found[Role.PREDICTED]:  # they may be in what was left out
                refusal += "".join(f" Left out: {each}" for each in parsed.left_out)
            raise ReadingError(refusal, *seen) from None

    return _asking_only_if_it_matters(read, choices or Choices())


def _as_undecided(problem: Exception, way: Choices) -> Undecided | None:
    """Two of the checks' refusals can be put right with one answer."""
    if isinstance(problem, checks.SwappedError) and not way.swap:
        return Undecided(str(problem), {"Swap truth and predictions": {"swap": True}})
    if isinstance(problem, checks.CountedFromOneError) and way.first_class is None:
        return Undecided(str(problem), {"The labels count from 1": {"first_class": 1}})
    return problem if isinstance(problem, Undecided) else None


def _asking_only_if_it_matters(read: Callable[[Choices], Reading], choices: Choices) -> Reading:
    """Drops the answers that lead nowhere, and a choice between readings that give the same fraction."""
    try:
        return read(choices)
    except Question as asked:
        question = asked
    usable, readings, refusals = [], [], []
    for answer in question.answers:
        try:
            way = answer.choices
            readings.append(_asking_only_if_it_matters(read, way) if question.is_choice else read(way))
        except Question as next_question:
            question.preview = question.preview or next_question.preview
        except ReadingError as refusal:
            refusals.append(refusal)
            continue
        usable.append(answer)
    if not usable:
        raise refusals[0]
    fractions = {(each.table.correct, len(each.table)) for each in readings}
    if question.is_choice and len(readings) == len(usable) and len(fractions) == 1:
        if usable[0] != question.answers[0]:  # the likeliest reading has a fault, which must not be hidden
            raise refusals[0]
        return readings[0]
    question.answers = tuple(usable)
    question.preview = question.preview or (readings[0].preview if readings else ())
    raise question
