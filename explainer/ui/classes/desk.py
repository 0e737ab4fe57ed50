"""A visitor's workbench, with the slow work that they have asked for and what came of it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from explainer.downloads import Progress
from explainer.errors import InputError
from explainer.own_classes.collection import Added
from explainer.own_classes.uploads import Upload
from explainer.own_classes.workbench import Workbench
from explainer.ui.live import live
from explainer.ui.state import Held
from explainer.ui.uploads import take_files
from explainer.ui.work import heavy_work

Action = dict[str, Any]


@dataclass(frozen=True)
class Job:
    title: str
    view: str  # where a refusal is shown
    run: Callable[[Progress], object]


@dataclass
class Desk:
    bench: Workbench = field(default_factory=Workbench)
    jobs: list[Job] = field(default_factory=list)
    problems: dict[str, str] = field(default_factory=dict)  # by view
    added: Added | None = None
    pages: dict[str, int] = field(default_factory=dict)  # which thumbnails each class shows, by its key
    uploads_taken: dict[str, int] = field(default_factory=dict)  # by view
    actions_done: dict[str, tuple[str, int]] = field(default_factory=dict)  # by view

    def work(self) -> None:
        """Do the waiting jobs. One that a click or another page interrupts stays, and runs again."""
        with self.bench.lock:
            while self.jobs:
                job = self.jobs[0]
                with heavy_work(job.title) as progress:
                    try:
                        job.run(progress)
                    except InputError as error:
                        self.problems[job.view] = str(error)
                    except Exception:
                        self.jobs.pop(0)  # or the page would fail on every visit
                        raise
                    self.jobs.pop(0)

    def show(self, view: str, data: Mapping[str, Any], act: Callable[[Action], None]) -> None:
        """Show static/classes-VIEW.js. It repeats each action until it is answered; `act` sees each once."""

        def receive(edit: dict[str, Any]) -> None:
            with self.bench.lock:
                self.problems.pop(view, None)
                for action in edit["actions"]:
                    sender, number = self.actions_done.get(view, ("", 0))
                    if sender == edit["sender"] and action["number"] <= number:
                        continue
                    self.actions_done[view] = (edit["sender"], action["number"])
                    try:
                        act(action)
                    except InputError as error:
                        self.problems[view] = str(error)

        content = {**data, "problem": self.problems.get(view)}
        live(f"classes-{view}", content, key=f"classes.{view}", on_edit=receive)

    def uploader(
        self,
        view: str,
        label: str,
        take: Callable[[list[Upload]], None],
        *,
        megabytes: int,
        many: bool = False,
    ) -> None:
        """A place to drop files, which hands them to `take` and is then empty again."""
        taken = self.uploads_taken.get(view, 0)
        key = f"classes.{view}.files.{taken}"

        def receive() -> None:
            files = take_files(key)
            if not files:
                return
            self.uploads_taken[view] = taken + 1
            self.problems.pop(view, None)
            take([Upload.of(file.name, file.getvalue()) for file in files])

        with st.container(key=f"classes-{view}-files"):
            st.file_uploader(
                label,
                accept_multiple_files=many,
                max_upload_size=megabytes,
                key=key,
                on_change=receive,
                label_visibility="collapsed",
            )


_desk: Held[Desk | None] = Held("classes.desk", None)


def visitors_desk() -> Desk:
    if (desk := _desk.value) is None:
        _desk.set(desk := Desk())
    return desk
