"""Formulas as lecturers write them: in LaTeX, and in the notation of format 2."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explainer import InputError
from explainer.views.lesson import format_2, latex, markup
from explainer.views.lesson.formulas import shown
from explainer.views.lesson.loading import read_lesson
from explainer.views.lesson.problems import first_problem

STEP = """
[[step]]
id = "one"
title = "One"
vary = { x = [-3, 4], name = ["$x$ **y** \\\\foo <b>"] }
question = "Which?"
answer = [{ text = "a", reply = "a", right = true }, { text = "b", reply = "b" }]
"""


@pytest.fixture
def prose(tmp_path):
    def read(file_format, written):
        (tmp_path / "mine.toml").write_text(f"format = {file_format}{STEP}text = {written}", "utf-8")
        (step,) = read_lesson(tmp_path / "mine.toml").steps
        return first_problem(step).prose(step.text)

    return read


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("$e^(a + 1)/(1 + e^z)$", "(e^(a+1)) ÷ (1 + e^z)"),
        ("$2 * {x} ~ {x}$", "2 × (−3) ≈ −3"),
        ("$w_new - p_(i + 1)$", "w_new − p_(i+1)"),
        ("$exp(a)/exp(b)$", "(exp(a)) ÷ (exp(b))"),
        ("$e^-z + 10^-3 + e^-(a + b) + 1/-z$", "e^(−z) + 10^(−3) + e^(−(a+b)) + 1 ÷ (−z)"),
        ("${x}^2 - {x}^2$", "(−3)^2 − (−3)^2"),
        ("$e^{x}$", "e^(−3)"),
        ("$2,72/3,72$", "2,72 ÷ 3,72"),
        ("$0 1 0$ and $50% & {1, 2}$", "0 1 0 and 50% & {1, 2}"),
        ('$"two {x} words" / 2$', "two −3 words / 2"),
        ("[Logit](https://example.org/Logit_(function)).", "Logit."),
        ("$a$ then a \\$ and $b$", "a then a $ and b"),
        ("**{name}** costs \\$1", "$x$ **y** \\foo <b> costs $1"),
        ("$e^{-z} + w_{1}$", "e^(−z) + w_1"),
        (r"$\frac{\partial L}{\partial w}$", "(∂L) ÷ (∂w)"),
    ],
)
def test_format_2(prose, text, plain):
    assert markup.plain(prose(2, f"'{text}'")) == plain


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        (r"$\sigma(z) = \frac{1}{1 + e^{-z}}$", "σ(z) = 1 ÷ (1 + e^(−z))"),
        (r"$e^{x} = e^{\val{x}}$", "e^x = e^(−3)"),
        (r"$2 \times \val{x:1} - \val{x}^2$", "2 × (−3.0) − (−3)^2"),
        (r"$$\sqrt{a} \cdot \sum_{i=1}^n w_i$$", "√(a) ⋅ ∑_(i=1)^n w_i"),
        (r"$2,72 + 2{,}72 = 50% + 1$", "2,72 + 2,72 = 50% + 1"),
        (r"$\text{for \val{name}}$", "for $x$ **y** \\foo <b>"),
        (r"$\text{<img src=x>}$", "<img src=x>"),
        (r"**$\$5$** and $-\ln(p)$", "$5 and −ln(p)"),
    ],
)
def test_latex(prose, text, plain):
    assert markup.plain(prose(3, f"'{text}'")) == plain


@pytest.mark.parametrize("file_format", [2, 3])
@pytest.mark.parametrize("formula", [r"\nabla L", r"\frac{\beta}{\theta \times \rho}", r"a \neq b"])
def test_latex_between_double_quotes_means_the_same(prose, file_format, formula):
    assert prose(file_format, f'"${formula}$"') == prose(3, f"'${formula}$'")


@pytest.mark.parametrize(
    ("written", "report"),
    [
        (r"'$\nabal L$'", r'the formula \$\\nabal L\$ cannot be shown: Unknown command "\\nabal"'),
        (r"'$\href{javascript:x}{a}$'", "Unknown command"),
        (r"'$\frac{1}{$'", "cannot be shown: Expected"),
        (r"'$\cancel{x}$'", "not drawn"),
        (r"'$\val{y}$'", "{y} is not known here. Choose from x, name"),
        (r"'$2 \times {x}$'", r"write \\val\{x\} for that number"),
        (r"'$\mathbf{\val{x}}$'", "another typeface"),
        (r"'\(e^z\)'", r"\\\( is outside a formula"),
        (r'"$\sigma$"', "between single quotes"),
        (r'"$a \ne b$"', "between single quotes"),
        (f"'${'a' * 1001}$'", "over 1,000 characters"),
        (f"'${'{' * 400}a{'}' * 400}^{'a^{' * 45}a{'}' * 45}$'", "cannot be shown"),
    ],
)
def test_what_cannot_be_shown_is_named(prose, written, report):
    with pytest.raises(InputError, match=f"^mine.toml: step 1: .*{report}"):
        prose(3, written)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*"ab12 +-*/^_~=,.%#&<>|![]:;?@'Σηé→€", "(a)", "word", '"a & b_c"']), min_size=1)
)
def test_every_formula_of_format_2_keeps_its_letters_and_digits(tokens):
    source = "".join(tokens)
    try:
        translated = format_2.as_latex(source)
    except InputError:
        return
    spelled = markup.plain([shown(latex.compiled(translated), str)])
    assert [*filter(str.isalnum, spelled.replace("ˆ", "^"))] == [*filter(str.isalnum, source)]
