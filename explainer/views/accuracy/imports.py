"""Uploaded files or pasted text with the visitor's choices, and what the reader makes of them."""

import io
import operator
import re
import zipfile
from collections.abc import Hashable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field

from explainer.errors import InputError
from explainer.evaluation.reading.choices import Choices, Role
from explainer.evaluation.reading.results import (
    Answer,
    Preview,
    Question,
    Reading,
    ReadingError,
    count_of,
    quoted,
)
from explainer.views.accuracy.shown import Shown
from explainer.views.common.files import File, NamedFile, stored_json
from explainer.views.common.host import heavy_work, host

_LIGHT_BYTES = 100_000
# Reading more would stall other visitors for longer than it takes to start another process.
_STALLING_BYTES = 5_000_000
_STEMS = ("table", "predictions")


@dataclass(frozen=True)
class Outcome:
    """Either a reading, or a problem, which is a question if it has answers."""

    roles: Mapping[str, Role]
    sheets: tuple[str, ...]
    reading: Reading | None = None
    shown: Shown | None = None
    problem: str = ""
    answers: tuple[Answer, ...] = ()
    about: str = ""  # the field of Choices that the question asks for
    preview: Preview = ()


@dataclass(frozen=True)
class Import:
    # One table, or the truth and then the predictions. Pasted text has no name.
    sources: tuple[NamedFile, ...]
    choices: Choices = field(default_factory=Choices)

    @property
    def is_pasted(self) -> bool:
        return not self.sources[0].name

    @property
    def title(self) -> str:
        return (
            "the pasted text" if self.is_pasted else " and ".join(quoted(each.name) for each in self.sources)
        )

    @property
    def outcome(self) -> Outcome:
        """Two are remembered: the table on screen, and a correction to it that was refused."""
        recent = self.sources[0].file.read(_no_outcomes_yet)
        key = (self.choices, *((each.name, each.file.digest) for each in self.sources))
        known = recent.pop(key, None)
        outcome = recent[key] = known or self._read()
        for old_key in list(recent)[:-2]:
            recent.pop(old_key, None)
        return outcome

    def _read(self) -> Outcome:
        if not host().is_full_app:
            return Outcome({}, (), problem="Reading a file needs the full app.")
        contents = [each.file.content for each in self.sources]
        sources = [each.decode(errors="replace") if self.is_pasted else each for each in contents]
        size = sum(map(_unpacked_size, contents))
        with nullcontext() if size <= _LIGHT_BYTES else heavy_work("Reading the table"):
            call = host().in_child_process if size > _STALLING_BYTES else operator.call
            return call(_outcome_of, sources, self.choices, self.title)

    def to_files(self, folder: str) -> dict[str, File]:
        names = [each.name for each in self.sources]
        files = {path: each.file for path, each in zip(_paths(folder, names), self.sources, strict=True)}
        return files | {
            f"{folder}/import.json": File.of_json({"names": names, "choices": self.choices.to_json()})
        }

    @classmethod
    def from_files(cls, files: Mapping[str, File], folder: str) -> "Import | None":
        if f"{folder}/import.json" not in files:
            return None
        match files[f"{folder}/import.json"].read(stored_json):
            case {"names": [str()] | [str(), str()] as names, "choices": choices}:
                paths = _paths(folder, names)
                if all(path in files for path in paths):
                    sources = (NamedFile(name, files[path]) for name, path in zip(names, paths, strict=True))
                    return cls(tuple(sources), Choices.from_json(choices))
        raise InputError(f"The saved table in “{folder}” is damaged. Import it again.")


def _outcome_of(sources: list[bytes | str], choices: Choices, title: str) -> Outcome:
    from explainer.evaluation.reading.reader import read_table

    first, *second = sources
    try:
        reading = read_table(first, second[0] if second else None, choices)
    except Question as asked:
        return Outcome(
            asked.roles,
            asked.sheets,
            problem=str(asked),
            answers=asked.answers,
            about=asked.about,
            preview=asked.preview,
        )
    except ReadingError as error:
        return Outcome(error.roles, error.sheets, problem=str(error), preview=error.preview)
    origin = f"Read from {title}" + (f", as {reading.score_kind}." if reading.score_kind else ".")
    if rows := sum(each.rows for each in reading.left_out):
        origin += f" {count_of(rows, 'row')} left out: see Import."
    return Outcome(reading.roles, reading.sheets, reading, Shown(reading.table, origin))


def _unpacked_size(content: bytes) -> int:
    """A zip file, such as a workbook, may be small and still unpack large."""
    try:
        entries = zipfile.ZipFile(io.BytesIO(content)).infolist()
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        entries = []
    return max(len(content), sum(each.file_size for each in entries))


def _paths(folder: str, names: list[str]) -> list[str]:
    endings = (re.search(r"\.[a-z0-9]{1,8}\Z", name.lower()) for name in names)
    return [f"{folder}/{stem}{end[0] if end else '.txt'}" for stem, end in zip(_STEMS, endings, strict=False)]


def _no_outcomes_yet(_content: bytes) -> dict[Hashable, Outcome]:
    return {}
