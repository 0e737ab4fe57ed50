"""Read predictions from one source, or truth and predictions from two."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache

from explainer.errors import InputError
from explainer.evaluation import checks
from explainer.evaluation.reading import assembly, lookalikes, pairing, roles, sources
from explainer.evaluation.reading.choices import Choices, Role
from explainer.evaluation.reading.columns import Parsed
from explainer.evaluation.reading.results import Answer, Question, Reading, ReadingError, Undecided
from explainer.evaluation.reading.sources import Source

_MOST_ANSWERS = 8


def read_table(source: Source, predictions: Source | None = None, choices: Choices | None = None) -> Reading:
    """The one reading of the input. Raises a Question if there are several, or a ReadingError if none.

    A source is a Path, a file's bytes or pasted text. With two, the first is the truth.

    >>> read_table("label,cat,dog\\ndog,0.2,0.8\\ncat,0.4,0.6").table.accuracy
    0.5
    """
    load = cache(lambda: sources.load(source, predictions))
    parse = cache(lambda layout: pairing.parse(load(), layout))

    def read(way: Choices) -> Reading:
        parsed, found = Parsed([]), roles.Roles({role: [] for role in Role})
        try:
            # Only these choices change the columns, so readings that differ in others share one parse.
            parsed = parse(Choices(sheet=way.sheet, header=way.header, pair_by=way.pair_by, swap=way.swap))
            roles.assign(found, parsed.columns, way)
            if way.swap and len(load()) == 1:  # two files were swapped as they were parsed
                roles.swap(found)
            return assembly.reading_of(parsed, found, way)
        except InputError as error:
            if isinstance(error, checks.SwappedError) and not way.swap:
                raise Undecided(str(error), {"Swap truth and predictions": {"swap": True}}) from None
            if isinstance(error, checks.CountedFromOneError) and way.first_class is None:
                raise Undecided(str(error), {"The labels count from 1": {"first_class": 1}}) from None
            text = str(error)
            if lookalikes.is_square_of_counts(parsed.columns):
                text = f"If this is a confusion matrix, give a row for each example instead. If not: {text}"
            if not found[Role.SCORE] and not found[Role.PREDICTED]:  # they may be in what was left out
                text += "".join(f" Left out: {each}" for each in parsed.left_out)
            raise ReadingError(text, roles.by_title(found, parsed.columns), parsed.sheets) from None

    return _try_each_reading(read, choices or Choices())


def _try_each_reading(read: Callable[[Choices], Reading], choices: Choices) -> Reading:
    """Try each way of settling what is undecided, and ask unless they all give the same fraction."""
    try:
        return read(choices)
    except Undecided as undecided:
        text, ways = str(undecided), undecided.ways
    answers: list[Answer] = []
    errors: list[ReadingError] = []
    must_ask = len(ways) == 1
    for label, changes in list(ways.items())[:_MOST_ANSWERS]:
        way = replace(choices, **changes)
        try:
            answers.append(Answer(label, way, _try_each_reading(read, way)))
        except Question as question:
            answers += [replace(each, label=f"{label}. {each.label}") for each in question.answers]
            must_ask = True
        except ReadingError as error:
            if not answers and not must_ask:  # the likeliest reading failed: say why, even if another works
                text, must_ask = str(error), True
            errors.append(error)
    if not answers:
        raise ReadingError(text, errors[0].roles, errors[0].sheets)
    if must_ask or len({(each.reading.table.correct, len(each.reading.table)) for each in answers}) > 1:
        raise Question(text, answers[:_MOST_ANSWERS])
    return answers[0].reading
