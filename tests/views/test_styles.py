"""Views share a page, so each one's styles must stay inside it."""

import re

import pytest
import tinycss2

from explainer.paths import PACKAGE

VIEWS = PACKAGE / "views"
SHEETS = sorted(path.relative_to(VIEWS) for path in VIEWS.rglob("*.css") if path.parent.name != "common")


def selectors(rules):
    for rule in rules:
        if rule.type == "qualified-rule":
            written = "".join(
                "\n" if token == "," else token.serialize().replace("\n", " ") for token in rule.prelude
            )
            yield from (selector.strip() for selector in written.split("\n"))
        elif rule.type == "at-rule" and rule.content and rule.at_keyword != "keyframes":
            yield from selectors(tinycss2.parse_rule_list(rule.content))


@pytest.mark.parametrize("sheet", SHEETS, ids=str)
def test_every_rule_names_the_root_of_its_view(sheet):
    root = re.compile(rf"\.{sheet.parts[0]}\b")
    rules = tinycss2.parse_stylesheet((VIEWS / sheet).read_text(encoding="utf-8"))
    assert [selector for selector in selectors(rules) if not root.search(selector)] == []


@pytest.mark.parametrize("sheet", SHEETS, ids=str)
def test_sizes_and_gaps_are_the_shared_ones(sheet):
    styles = (VIEWS / sheet).read_text(encoding="utf-8")
    assert re.findall(r"(?:font-size|gap): [^;(]*\drem[^;]*", styles) == []
    assert re.findall(r"\d[sdl]?vh\b", styles) == []  # a frame or a figure has no screen to fill
