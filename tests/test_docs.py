"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

from explainer.views.lesson.loading import read_lesson
from explainer.views.lesson.problems import first_problem

ROOT = Path(__file__).parent.parent
DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples(language):
    return [
        pytest.param(source, id=f"{doc.stem}-{number}")
        for doc in DOCS
        for number, source in enumerate(
            re.findall(rf"```{language}\n(.*?)```", doc.read_text("utf-8"), re.DOTALL)
        )
    ]


@pytest.mark.parametrize("source", examples("python"))
def test_python_examples_run(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(source, {})


@pytest.mark.parametrize("source", examples("toml"))
def test_lesson_examples_open(source, tmp_path):
    (tmp_path / "lesson.toml").write_text(source, "utf-8")
    step = read_lesson(tmp_path / "lesson.toml").steps[0]
    assert first_problem(step).fill(step.answers[0].reply) == "watermelon wins with 39.7%."


@pytest.mark.parametrize("doc", DOCS, ids=lambda doc: doc.name)
def test_links_lead_somewhere(doc):
    targets = re.findall(r"\]\((?!http)([^)#]+)", doc.read_text("utf-8"))
    assert [target for target in targets if not (doc.parent / target).exists()] == []
