"""A lesson's numerical questions as HTML to print: a sheet for each version, and then the answers."""

from html import escape

from explainer.views.common.blocks import Block, tag
from explainer.views.common.quantities import trimmed
from explainer.views.lesson.lesson import Lesson
from explainer.views.lesson.problems import Problem
from explainer.views.lesson.quiz import numerical, wording_of, wrong_answers

_STYLE = """
@page { margin: 15mm; }
body { max-width: 46em; margin: 2em auto; padding: 0 1em; font: 10.5pt/1.35 system-ui, sans-serif; }
header { display: flex; justify-content: space-between; align-items: baseline; gap: 2em; }
header, .blank::after { border-bottom: 1px solid; }
header span, .blank { white-space: nowrap; }
h1 { margin: 0 0 0.3em; font-size: 1.25em; }
section + section { margin-top: 4em; break-before: page; }
ol { padding-left: 1.6em; }
li { margin-top: 0.8em; break-inside: avoid; }
li::marker { font-weight: bold; }
p { margin: 0.2em 0; }
math { math-style: normal; font-family: "STIX Two Math", "Cambria Math", "DejaVu Math TeX Gyre", math; }
.blank { text-align: right; }
li .blank { margin-top: 2.6em; }
.blank::after { content: ""; display: inline-block; width: 10em; margin-left: 0.5em; }
.slip { color: #555; font-size: 0.9em; }
@media print { body { margin: 0; padding: 0; } section + section { margin-top: 0; } }
"""


def worksheet(lesson: Lesson, questions: list[list[Problem]]) -> str:
    """A question with too few versions starts over."""
    words, title = lesson.words, lesson.title or lesson.words["worksheet"]
    sheets, keys = [], []
    for at in range(max(map(len, questions))):
        problems = [versions[at % len(versions)] for versions in questions]
        version = tag("span", f"{words['version']} {at + 1}")
        name = tag("span", words["name"], class_="blank")
        asked = (_asked(problem, words["answer_here"]) for problem in problems)
        sheets.append(tag("section", tag("header", tag("h1", title), version, name), tag("ol", *asked)))
        heading = tag("header", tag("h1", words["answer_key"]), version)
        keys.append(tag("section", heading, tag("ol", *map(_answered, problems))))
    head = f'<meta charset="utf-8">\n<title>{escape(title)}</title>\n<style>{_STYLE}</style>'
    return "\n".join(["<!doctype html>", head, *map(_html, sheets + keys), ""])


def _asked(problem: Problem, answer_here: str) -> Block:
    return tag("li", *problem.prose(wording_of(problem.step)), tag("p", answer_here, class_="blank"))


def _answered(problem: Problem) -> Block:
    question = numerical(problem)
    answer = tag("p", tag("b", question.written(question.truth)), f" ± {trimmed(question.guess.within)}")
    slips = [
        tag("p", f"✕ {question.written(value)}: ", *_inline(problem.prose(reply)), class_="slip")
        for value, _, reply in wrong_answers(question)
    ]
    return tag("li", answer, tag("p", *_inline(problem.prose(question.guess.reply))), *slips)


def _inline(paragraphs: list[Block]) -> list[Block]:
    return [tag("span", *each["children"], "\N{EM SPACE}") for each in paragraphs if isinstance(each, dict)]


def _html(block: Block) -> str:
    if block is None or isinstance(block, str):
        return escape(block or "")
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in block["attributes"].items() if value)
    return f"<{block['tag']}{attributes}>{''.join(map(_html, block['children']))}</{block['tag']}>"
