"""The characters that LaTeX's macros stand for."""

import unicodedata
from functools import cache
from typing import Any

ACCENTS = {
    "`": "\u0300", "'": "\u0301", "^": "\u0302", "~": "\u0303", "=": "\u0304", "u": "\u0306",
    ".": "\u0307", '"': "\u0308", "r": "\u030a", "H": "\u030b", "v": "\u030c", "d": "\u0323",
    "c": "\u0327", "k": "\u0328", "hat": "\u0302", "widehat": "\u0302", "tilde": "\u0303",
    "widetilde": "\u0303", "bar": "\u0304", "overline": "\u0304", "dot": "\u0307",
    "ddot": "\u0308", "check": "\u030c",
}  # fmt: skip

# These stand inside a word, so the space that ends the macro's name is not a space.
LETTERS = {
    "i": "ı", "j": "ȷ", "l": "ł", "L": "Ł", "o": "ø", "O": "Ø", "ss": "ß", "ae": "æ", "AE": "Æ",
    "oe": "œ", "OE": "Œ", "aa": "å", "AA": "Å", "dj": "đ", "DJ": "Đ",
}  # fmt: skip

# Switches of font and size, and other macros that print nothing.
SILENT = frozenset(
    "bf it em rm sc sf tt sl cal bfseries itshape scshape sffamily ttfamily "
    "rmfamily upshape mdseries normalfont tiny scriptsize footnotesize small "
    "normalsize large Large LARGE huge left right middle big Big bigg Bigg "
    "bigl bigr Bigl Bigr biggl biggr displaystyle textstyle scriptstyle "
    "scriptscriptstyle limits nolimits xspace noindent relax protect boldmath "
    "unboldmath centering allowbreak nobreak unskip ignorespaces selectfont "
    "footnotemark".split()
)

_GREEK = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "sigma tau upsilon phi chi psi omega"
)
_COMMON = {
    "times": "×", "texttimes": "×", "pm": "±", "textpm": "±", "sim": "~", "thicksim": "~",
    "approx": "≈", "simeq": "≃", "le": "≤", "leq": "≤", "leqslant": "≤", "ge": "≥", "geq": "≥",
    "geqslant": "≥", "ne": "≠", "neq": "≠", "lt": "<", "gt": ">", "ll": "≪", "gg": "≫",
    "to": "→", "rightarrow": "→", "leftarrow": "←", "leftrightarrow": "↔", "uparrow": "↑",
    "downarrow": "↓", "infty": "∞", "in": "∈", "cdot": "·", "circ": "∘", "degree": "°",
    "ell": "ℓ", "ldots": "…", "dots": "…", "cdots": "…", "ast": "*", "star": "*", "prime": "′",
    "mid": "|", "vert": "|", "lvert": "|", "rvert": "|", "Vert": "‖", "lVert": "‖", "rVert": "‖",
    "textendash": "–", "textemdash": "—", "textquotesingle": "'", "textquotedbl": '"',
    "textless": "<", "textgreater": ">", "textasciitilde": "~", "texttildelow": "~",
    "textasciicircum": "^", "textunderscore": "_", "textbar": "|", "textdollar": "$",
    "textbraceleft": "{", "textbraceright": "}", "lbrace": "{", "rbrace": "}", "colon": ":",
    "textbackslash": "\\", "backslash": "\\", "copyright": "©", "textcopyright": "©",
    "slash": "/", "percent": "%", "quad": " ", "qquad": " ", "par": " ", "newline": " ",
    "linebreak": " ", "item": " ", "space": " ", "thinspace": " ", "enspace": " ",
    "LaTeX": "LaTeX", "TeX": "TeX", "eg": "e.g.", "ie": "i.e.", "etal": "et al.",
}  # fmt: skip
for _name in _GREEK.split():
    _unicode_name = _name.upper().replace("LAMBDA", "LAMDA")
    _COMMON[_name] = _COMMON[f"var{_name}"] = unicodedata.lookup(
        f"GREEK SMALL LETTER {_unicode_name}"
    )
    _COMMON[_name.title()] = _COMMON[_name].upper()

OPERATORS = frozenset(
    "log ln exp min max sup inf lim sin cos tan tanh arg det dim deg mod poly polylog Pr".split()
)


def symbol(macro: str) -> str | None:
    """Returns the characters that a macro stands for, or None if it is no known symbol."""
    if macro in _COMMON:
        return _COMMON[macro]
    text = getattr(_all_macros().get_macro_spec(macro), "simplify_repl", None)
    return text if isinstance(text, str) and text and "%" not in text else None


@cache
def _all_macros() -> Any:
    # Only its table is used: its converter is slow, and drops the text after a bare "%".
    from pylatexenc import latex2text

    return latex2text.get_default_latex_context_db()
