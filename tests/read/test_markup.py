import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.read.identifiers import code_links
from kg.read.markup import plain_text


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        (r"\textbf{LoRA-GT} gains 47% on Q&A, \emph{too}", "LoRA-GT gains 47% on Q&A, too"),
        (r"\texttt{one} \textsf{two} \mbox{three} {\em four}", "one two three four"),
        (r"$\mathrm{CERTRA}$ on $1{,}649$ tasks, $3\times$", "CERTRA on 1,649 tasks, 3×"),
        (r"$\alpha$-divergence, $F_1$ and $10^{-3}$", "α-divergence, F1 and 10⁻³"),
        (r"M$^3$Net", "M³Net"),
        (r"Erd\H{o}s, G\"odel, Fran\c{c}ois, Gr{ö}tschel", "Erdős, Gödel, François, Grötschel"),
        (r"see \href{https://a.org/x}{our page}", "see our page (https://a.org/x)"),
        (r"\url{https://a.org/~b/c_d}", "https://a.org/~b/c_d"),
        (r"our \method is \textbf{unclosed", "our method is unclosed"),
        ("``quoted'' --- fast", "“quoted” — fast"),
        (
            "**bold**, *slanted*, `code` and [a link](https://a.org)",
            "bold, slanted, code and a link (https://a.org)",
        ),
        ("<jats:p>CO<jats:sub>2</jats:sub> &amp;amp; 10<sup>6</sup></jats:p>", "CO2 & 10⁶"),
        ("<h4>Methods</h4><p>One</p><p>two</p>", "Methods: One two"),
        ("the modelâ€™s eﬃciency", "the model’s efficiency"),
        ("the Mat√©rn kernel", "the Matérn kernel"),
        ("a\x00b \x1b[32mgreen\x1b[0m\n\tend", "ab green end"),
    ],
)
def test_markup_becomes_its_words(written, plain):
    assert plain_text(written) == plain


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5 or $10 a day.",
        "A* and RRT* search",
        "the <think> token, if a<b and c>d",
        "snake_case_name, pass@1, C++ and R&D",
        "the set {a, b} takes ~5 s",
    ],
)
def test_what_only_looks_like_markup_stays(text):
    assert plain_text(text) == text


_WORDS = st.lists(st.from_regex(r"[a-z]{3,8}", fullmatch=True), min_size=1, max_size=8)
_AROUND = st.sampled_from(
    ["%s", "%s%%", "%s &", "$%s$", "$%s", "{%s", "%s}", "**%s**", "<i>%s</i>", "_%s_", "#%s"]
    + [rf"\{macro}{{%s}}" for macro in ("textbf", "texttt", "mbox", "footnote", "cite", "mine")]
)


@given(_WORDS, st.data())
def test_no_word_is_lost_in_any_mix_of_markup(words, data):
    plain = plain_text(" ".join(data.draw(_AROUND) % word for word in words))
    assert all(word in plain for word in words)


@given(st.text(st.sampled_from("ab1 \\${}^_*`<>&;#[]()~-'\"é\n")))
def test_plain_text_is_left_as_it_is(text):
    assert plain_text(plain_text(text)) == plain_text(text)


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("See https://github.com/a/b.", ["https://github.com/a/b"]),
        ("Weights (huggingface.co/a/b) are open.", ["https://huggingface.co/a/b"]),
        ("Our code is at https://a.org/b, too.", ["https://a.org/b"]),
        ("We crawled https://a.org/b and/or others.", []),
    ],
)
def test_links_to_code_are_found(text, links):
    assert code_links(text) == links
