"""A long table in LaTeX that compiles whatever its cells hold."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache

from pylatexenc.latexencode import get_builtin_uni2latex_dict

from kg.export.table import Citation, Table
from kg.words import one_line

_SPECIAL = {
    **{character: "\\" + character for character in "#$%&_{}"},
    **{character: f"{{{character}}}" for character in "[]*`"},  # or a command before may read it
    "\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': "''",
    "–": "--", "—": "---", "‐": "-", "‑": "-", "‘": "{`}", "’": "'", "“": "{``}", "”": "''",
    "−": r"\ensuremath{-}", "×": r"\ensuremath{\times}", "±": r"\ensuremath{\pm}",
    "→": r"\ensuremath{\rightarrow}", "·": r"\ensuremath{\cdot}", "°": r"\ensuremath{^\circ}",
    "ß": r"{\ss}", "ø": r"{\o}", "Ø": r"{\O}", "ł": r"{\l}", "Ł": r"{\L}", "ı": r"{\i}",
    "•": r"\ensuremath{\bullet}", "√": r"\ensuremath{\surd}", "⁄": "/",
    "↑": r"\ensuremath{\uparrow}", "↓": r"\ensuremath{\downarrow}",
    "←": r"\ensuremath{\leftarrow}", "↔": r"\ensuremath{\leftrightarrow}",
    "æ": r"{\ae}", "Æ": r"{\AE}", "œ": r"{\oe}", "Œ": r"{\OE}",
}  # fmt: skip
_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327",
        "`'^~=u.\"rHvdc", strict=True)
)  # fmt: skip
_SYMBOLS = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ≈≤≥≠∞∼∈∑⊆⊂∂∇∀∃∪∩≪≫ℓ"  # those that need no package
_LEAST_SHARE = 0.11
# Their plain forms alone would turn 10⁶ into 106.
_SHAPES = {
    "<super>": r"\textsuperscript{%s}",
    "<sub>": r"\textsubscript{%s}",
    "<fraction>": r"\,%s",
}
_BETWEEN_HYPHENS = re.compile("(?<=-)(?=-)")  # which TeX would join into a dash
_NOT_PLAIN = re.compile("[^A-Za-z0-9 ,.]")
_LONG_WORD = re.compile(r"[^\s-]{14}(?=[^\s-]{4})")

# After \begin{document}, \@nodocument is \relax. That tells the file where it is being read.
OPENING = r"""\expandafter\ifx\csname @nodocument\endcsname\relax
  \def\kgbegin{}\def\kgreferences#1{}\def\kgend{}
\else
  \def\kgbegin{\documentclass{article}\usepackage[margin=2cm]{geometry}\usepackage{longtable}%
    \begin{document}}
  \def\kgreferences#1{\expandafter\def\csname UTFviii@undefined@err\endcsname##1{?}%
    \bibliographystyle{plain}\bibliography{#1}}
  \def\kgend{\end{document}}
\fi
\kgbegin
% A character that pdfLaTeX has no font for. XeLaTeX and LuaLaTeX try to print it.
\ifdefined\Umathchar\def\kgchar#1{#1}\else\def\kgchar#1{?}\fi
"""
_TABLE_OPENING = r"""\begingroup
\footnotesize
\setlength{\tabcolsep}{3pt}
\setlength{\LTcapwidth}{\linewidth}
\renewcommand{\arraystretch}{1.3}
% The rules of booktabs, if it is loaded.
\providecommand{\toprule}{\hline}\providecommand{\midrule}{\hline}
\providecommand{\bottomrule}{\hline}
\def\kgcell#1{\raggedright\hspace{0pt}#1}
"""


def latex_lines(table: Table, bibliography: str = "") -> Iterator[str]:
    """Yields a long table that compiles alone, or inside a document."""
    headings, rows = table.columns, [list(map(latex_text, row)) for row in table.rows]
    shares = _shares([headings, *rows])
    columns = "".join(rf"p{{\dimexpr{share:.4f}\linewidth-2\tabcolsep}}" for share in shares)
    heading = _row([rf"\textbf{{{latex_text(heading)}}}" for heading in headings])
    yield "% Compiles by itself, or with \\input in a document that loads longtable.\n"
    yield OPENING + _TABLE_OPENING
    yield f"\\begin{{longtable}}{{{columns}}}\n"
    yield f"\\caption{{{latex_text(table.title)}}} \\tabularnewline\n"
    yield f"\\toprule\n{heading}\\midrule\n\\endfirsthead\n"
    yield f"\\toprule\n{heading}\\midrule\n\\endhead\n"
    yield "\\bottomrule\n\\endfoot\n"
    sections = dict(table.sections)
    for number, row in enumerate(rows):
        if number in sections:
            width, text = r"\dimexpr\linewidth-2\tabcolsep", latex_text(sections[number])
            yield "\\midrule\n" * bool(number)
            yield f"\\multicolumn{{{len(row)}}}{{p{{{width}}}}}{{\\textbf{{{text}}}}} \\\\*\n"
        yield _row(row)
    yield "\\end{longtable}\n\\endgroup\n" + closing(bibliography)


def closing(bibliography: str) -> str:
    """Returns the end of a file that has `OPENING`. Compiled alone, it lists its references."""
    return f"\\kgreferences{{{bibliography}}}\n" * bool(bibliography) + "\\kgend\n"


def latex_text(cell: object, *, in_table: bool = True) -> str:
    """Returns text as LaTeX. In a table, long words break and `\\kgchar` guards rare letters."""
    if isinstance(cell, Citation):
        return rf"{latex_text(cell.short_text)}~\cite{{{cell.key}}}"
    text = unicodedata.normalize("NFC", one_line(cell))
    pieces = _LONG_WORD.sub("\\g<0>\n", text).split("\n") if in_table else [text]
    return r"\allowbreak{}".join(
        "{}".join(
            _NOT_PLAIN.sub(lambda sign: _character(sign[0], in_table), part)
            for part in _BETWEEN_HYPHENS.split(piece)
        )
        for piece in pieces
    )


def _shares(rows: Sequence[Sequence[str]]) -> list[float]:
    """Returns each column's share of the width: enough for a word, and the rest by its text."""
    lengths = [sum(map(len, column)) for column in zip(*rows, strict=True)]
    spare = 1 - _LEAST_SHARE * len(lengths)
    return [_LEAST_SHARE + spare * length / sum(lengths) for length in lengths]


def _row(cells: Sequence[str]) -> str:
    return " &\n  ".join(rf"\kgcell{{{cell}}}" for cell in cells) + " \\tabularnewline\n"


@cache
def _character(character: str, guarded: bool = True) -> str:
    if character in _SPECIAL or character.isascii():
        return _SPECIAL.get(character, character)
    if character in _SYMBOLS:
        return str(get_builtin_uni2latex_dict()[ord(character)])
    if (plain := unicodedata.normalize("NFKC", character)) != character:
        shape = _SHAPES.get(unicodedata.decomposition(character).partition(" ")[0], "%s")
        return shape % "".join(_character(part, guarded) for part in plain)
    letter, *marks = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and letter.isalpha():
        for mark in marks:
            letter = f"\\{_ACCENTS[mark]}{{{letter}}}" if mark in _ACCENTS else letter
        return letter
    if not character.isprintable():
        return ""
    return rf"\protect\kgchar{{{character}}}" if guarded else character
