"""Which table the Accuracy page shows, the visitor's own tables, and the link and files that hold them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from explainer.errors import InputError
from explainer.evaluation.programs import LIBRARIES
from explainer.evaluation.reading.results import count_of
from explainer.links import LONGEST_LINK, Link, Parameters, href
from explainer.views.accuracy import sources
from explainer.views.accuracy.draft import Draft, is_editable
from explainer.views.accuracy.examples import EXAMPLES, FIRST_EXAMPLE
from explainer.views.accuracy.imports import Import
from explainer.views.accuracy.rows import RowFilter
from explainer.views.accuracy.shown import Shown
from explainer.views.common.files import File, stored_json
from explainer.views.common.page import PageState
from explainer.views.common.work import NO_WORK, Work

RESULTS = ("horses", "mine", "own")  # the tables that come from a model

# The visitor's own tables are "typed-1", "typed-2" and so on, and "imported", "imported-2" and so on.
_IMPORTED = re.compile(r"imported(-[0-9]{1,6})?")
_TYPED = re.compile(r"typed-[0-9]{1,6}")
_PASTED_PATHS = ("pasted/table.txt", "pasted/predictions.txt")
_NO_TEXT = File(b"")


@dataclass(frozen=True)
class AccuracyState(PageState):
    chosen: str = FIRST_EXAMPLE  # the name of the table on screen
    filter: RowFilter = field(default_factory=RowFilter)
    is_reshaping: bool = False  # whether "Edit rows and classes" is open
    library: str = LIBRARIES[0]
    typed: Mapping[str, File] = field(default_factory=dict)
    imports: Mapping[str, Import] = field(default_factory=dict)  # those that were read, the oldest first
    attempt: Import | None = None  # a later one, which was refused or waits for an answer
    pasted: tuple[File, ...] = (_NO_TEXT, _NO_TEXT)  # the text in the two boxes
    work: Work = field(default=NO_WORK, compare=False, repr=False)

    @cached_property
    def draft(self) -> Draft | None:
        """The table on screen, if it is one to edit. Predicted classes alone have no scores to edit."""
        if self.chosen in EXAMPLES:
            return EXAMPLES[self.chosen].draft
        if self.chosen in self.typed:
            return self.typed[self.chosen].read(_stored_draft)
        if self.chosen in self.imports and self.results:
            table = self.results.table
            return Draft.of(table) if table.scores is not None and is_editable(table) else None
        return None

    @cached_property
    def results(self) -> Shown | None:
        """None also when a link names results that this visitor lacks."""
        match self.chosen:
            case "horses":
                return sources.horses()
            case "mine":
                return sources.from_training(self.work)
            case "own":
                return sources.from_own_classes(self.work)
            case name if name in self.imports:
                return self.imports[name].outcome.shown
        return None

    @cached_property
    def shown(self) -> Shown | None:
        """The rows that count."""
        if self.draft and self.draft.table and not self.results:
            return Shown(self.draft.table, positions=self.draft.counted)
        return self.results

    @property
    def import_name(self) -> str:
        """The import that is on screen, or else the newest."""
        return self.chosen if self.chosen in self.imports else max(self.imports, key=_number_of, default="")

    @property
    def latest_import(self) -> Import | None:
        return self.attempt or self.imports.get(self.import_name)

    @property
    def typed_names(self) -> list[str]:
        """The oldest first."""
        return sorted(self.typed, key=_number_of)

    def choosing(self, name: str) -> Self:
        if name not in (*EXAMPLES, *RESULTS) and not (_TYPED.fullmatch(name) or _IMPORTED.fullmatch(name)):
            raise Link({"example": name}).refusal("example", f"one of {', '.join([*EXAMPLES, *RESULTS])}")
        return replace(self, chosen=name, filter=RowFilter())

    def with_draft(self, draft: Draft) -> Self:
        """A typed table changes in place. A change to any other table starts a new typed one."""
        file = File.of_json(draft.to_link())
        others = {name: self.typed[name] for name in self.typed_names if name != self.chosen}
        twins = [name for name, example in EXAMPLES.items() if example.draft == draft]
        twins += [name for name, other in others.items() if other == file]
        if twins:
            return replace(self, chosen=twins[0], typed=others)
        name = self.chosen
        if name not in self.typed:
            name = f"typed-{max(map(_number_of, self.typed), default=0) + 1}"
        return replace(self, chosen=name, typed=others | {name: file})

    def with_import(self, read: Import) -> Self:
        """Another reading of the same files takes the place of the last. Other files are listed beside it."""
        number = max(map(_number_of, self.imports), default=0) + 1
        same = (name for name, each in self.imports.items() if each.sources == read.sources)
        name = next(same, "imported" if number == 1 else f"imported-{number}")
        return replace(self.choosing(name), imports={**self.imports, name: read}, attempt=None)

    @classmethod
    def from_link(cls, link: Link, work: Work = NO_WORK) -> Self:
        names = {path.removesuffix(".json"): file for path, file in work.files.items()}
        folders = sorted(filter(_IMPORTED.fullmatch, {path.split("/")[0] for path in names}), key=_number_of)
        state = cls(
            is_reshaping="editing" in link.choices("open", ["editing"]),
            library=link.choice("library", LIBRARIES, LIBRARIES[0]),
            typed={name: file for name, file in names.items() if _TYPED.fullmatch(name)},
            imports={name: found for name in folders if (found := Import.from_files(work.files, name))},
            attempt=Import.from_files(work.files, "attempt"),
            pasted=tuple(work.files.get(path, _NO_TEXT) for path in _PASTED_PATHS),
            work=work,
        )
        if "row" in link or "class" in link:
            state = state.with_draft(Draft.from_link(link))
        else:
            state = state.choosing(link.text("example", FIRST_EXAMPLE).strip().casefold())
        return replace(state, filter=RowFilter.from_link(link))

    def to_link(self) -> Parameters:
        table = self.chosen in self.typed and self._spelled_out
        opened = {"open": "editing"} if self.is_reshaping else {}
        library = {} if self.library == LIBRARIES[0] else {"library": self.library}
        return {**(table or {"example": self.chosen}), **self.filter.to_link(), **library, **opened}

    def to_files(self) -> Mapping[str, File]:
        files = {f"{name}.json": file for name, file in self.typed.items()}
        files |= {path: file for path, file in zip(_PASTED_PATHS, self.pasted, strict=True) if file.content}
        for name, each in self.imports.items():
            files |= each.to_files(name)
        return files | (self.attempt.to_files("attempt") if self.attempt else {})

    def place(self) -> str:
        return self.chosen

    def link_for_others(self) -> Parameters:
        if self.chosen in self.imports and self._spelled_out:
            return {**self._spelled_out, **self.filter.to_link()}
        return self.to_link()

    def link_leaves_out(self) -> Sequence[str]:
        is_held = self.chosen == "horses" or self._spelled_out
        return () if is_held else ("this table: download it to pass it on",)

    def work_made(self) -> Sequence[str]:
        counts = {"typed table": len(self.typed), "imported table": len(self.imports) + bool(self.attempt)}
        made = [count_of(count, noun) for noun, count in counts.items() if count]
        is_read = any(each.is_pasted for each in (*self.imports.values(), self.attempt) if each)
        return made + (
            ["your pasted text"] if any(each.content for each in self.pasted) and not is_read else []
        )

    @cached_property
    def _spelled_out(self) -> Parameters | None:
        """The rows themselves as a link, if they fit in one."""
        link = self.draft.to_link() if self.draft else None
        return link if link and len(href("", link)) <= LONGEST_LINK else None


def _number_of(name: str) -> int:
    return int(name.partition("-")[2] or 1)


def _stored_draft(content: bytes) -> Draft:
    """A typed table is stored as the parameters of its link."""
    stored = stored_json(content)
    if not isinstance(stored, dict) or not all(
        isinstance(texts, str | list) and all(isinstance(text, str) for text in texts)
        for texts in stored.values()
    ):
        raise InputError("This saved table is damaged. Choose another one.")
    return Draft.from_link(Link(stored))
