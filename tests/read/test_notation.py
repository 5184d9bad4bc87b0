import re
from fractions import Fraction
from unicodedata import numeric

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.read.markup import plain_text


def mathml(short, prefix="mml:"):
    """From "msup(mn(10)mn(4))"."""
    pattern = re.compile(r"(m[a-z]+)\(([^()]*)\)")
    text = f"math({short})"
    while pattern.search(text):
        text = pattern.sub(rf"<{prefix}\1>\2</{prefix}\1>", text)
    return text


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("10³, 2½, CO₂, 10^3, 10**3 and 10**4", "10³, 2½, CO₂, 10^3, 10**3 and 10**4"),
        ("10&sup3; and 2&frac12;", "10³ and 2½"),
        (r"10\textsuperscript{3}, 10$^{-3}$, $10^-3$, $2^10$", "10³, 10⁻³, 10⁻³, 2¹⁰"),
        (r"5 m$^2$, $O(H^2SA)$, $2^{k}n$, $n^{1/2}$", "5 m², O(H²SA), 2^(k)n, n^(1/2)"),
        (r"4\textsuperscript{th}, $30^\circ$, A$^*$", "4th, 30°, A*"),
        (r"$101_2$, $\log_2 8$, $\log_{2}8$, CO\textsubscript{2}", "101₂, log2 8, log₂8, CO2"),
        (r"$2\frac{1}{2}$, 2$\frac12$, $3\tfrac{5}{11}$", "2½, 2½, 3 5/11"),
        (r"$\frac{1}{2}n$, $\frac{1}{2n}$, $\frac{1}{2}^n$", "(1/2)n, 1/(2n), (1/2)^n"),
        (r"$\frac{(a)+(b)}{c}$, $2{1\over 2}$, $\binom{5}{2}$", "((a)+(b))/c, 2½, C(5, 2)"),
        (r"$\sqrt{2n}$, $\sqrt{2}n$, $\sqrt[3]{8}$, $2\sqrt[3]{8}$", "√(2n), √(2)n, ³√8, 2·³√8"),
        ("10<sup>3</sup>, 10<SUP>&minus;3</SUP>, 2<sup>n</sup>", "10³, 10⁻³, 2^n"),
        ("10<sup><i>n</i>+1</sup>, 2<sup>2<sup>n</sup></sup>", "10^(n+1), 2^(2^n)"),
        ("cm<sup>-1</sup>, Ca<sup>2+</sup>, 2<sup>nd</sup>", "cm⁻¹, Ca²⁺, 2nd"),
        ('10<span style="vertical-align: super">3</span>', "10³"),
        (r"$2^3^2$, $\frac{1}{2}\frac{1}{3}$", "2³^2, (1/2)(1/3)"),
        ("101<sub>2</sub>, x<inf>i</inf>, H<sub>2</sub>O", "101₂, x_i, H2O"),
        ("10<jats:sup>3</jats:sup>, 10&lt;sup&gt;3&lt;/sup&gt;", "10³, 10³"),
        ("10\n  <jats:sup>3</jats:sup>\n  cells, 2 <sup>18</sup>F", "10³ cells, 2 ¹⁸F"),
        ("10<superscript>3</superscript>, 101<Subscript>2</Subscript>", "10³, 101₂"),
        ("2<sup>1</sup>/<sub>2</sub>, 2<sup>1</sup>&frasl;<sub>4</sub>", "2½, 2¼"),
        (mathml("msup(mn(10)mn(4))"), "10⁴"),
        (mathml("msup( mn(10) mrow( mo(−) mn(4) ) )", prefix=""), "10⁻⁴"),
        ("10" + mathml("msup(mrow()mn(4))"), "10⁴"),
        (mathml("mn(2)mfrac(mn(1)mn(2))"), "2½"),
        (mathml("msubsup(mi(x)mn(1)mn(2))mo(+)msqrt(mn(2)mi(n))"), "x1²+√(2n)"),
        (mathml("mroot(mn(8)mn(3))"), "³√8"),
        (mathml("mmultiscripts(mi(C)mprescripts()mrow()mn(13))"), "¹³C"),
        ("<math><semantics><mn>7</mn><annotation>7</annotation></semantics></math>", "7"),
        (
            "<jats:alternatives><jats:tex-math>$$10^4$$</jats:tex-math>"
            f"{mathml('msup(mn(10)mn(4))')}</jats:alternatives>",
            "10⁴",
        ),
    ],
)
def test_a_number_keeps_its_value(written, plain):
    assert plain_text(written) == plain


@given(st.integers(1, 999), st.integers(-99, 99))
def test_a_power_reads_alike_in_every_markup(base, power):
    raised = str(power).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    for written in (
        f"${base}^{{{power}}}$",
        f"{base}\\textsuperscript{{{power}}}",
        f"{base}<sup>{power}</sup>",
        mathml(f"msup(mn({base})mn({power}))"),
    ):
        assert plain_text(written) == f"{base}{raised}"


@given(st.integers(1, 99), st.integers(1, 12), st.integers(2, 12))
def test_a_mixed_number_keeps_its_value(whole, above, below):
    plain = plain_text(rf"${whole}\frac{{{above}}}{{{below}}}$")
    assert plain == plain_text(mathml(f"mn({whole})mfrac(mn({above})mn({below}))"))
    rest = plain.removeprefix(str(whole))
    assert float(Fraction(rest) if rest[0] == " " else numeric(rest)) == above / below


def test_pubmeds_xml_keeps_its_notation(read):
    abstract = f"It is {mathml('msup(mn(10)mn(4))')} &amp; 101<sub>2</sub> m<sup>2</sup>."
    article = f"<Abstract><AbstractText>{abstract}</AbstractText></Abstract>"
    (paper,) = read(f"<PubmedArticle>{article}</PubmedArticle>").papers
    assert paper.abstract == "It is 10⁴ & 101₂ m²."
