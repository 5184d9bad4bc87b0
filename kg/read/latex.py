"""LaTeX as it stands in abstracts, to plain text.

Abstracts are not valid LaTeX: "%", "&" and "$" are often meant literally, braces go unclosed and
authors leave their own macros in. So whatever is not understood keeps its words.
"""

import re
import unicodedata

from kg.read import notation
from kg.read.symbols import ACCENTS, LETTERS, OPERATORS, SILENT, symbol

_TOKEN = re.compile(r"\\(?:[a-zA-Z]+|.)|\$\$?|[{}^_~]|[^\\${}^_~]+|\\", re.DOTALL)
_FORMULA = re.compile(r"((?:\\.|[^\\$]){1,1000}+)\$", re.DOTALL)
_PROSE = re.compile(r"(?<![\\\w])[a-z]{2,20},? [a-z]{2,20},? [a-z]{2,20} ")
_PROTECTED = re.compile(r"[,.:=+%À-ž-]|[\w-]*[A-Z][\w-]*")  # 1{,}000, {B}ayes; not {a, b}
_NUMBER = r" ?[-−]?\d+(?:\.\d+)?"  # authors write 10^-3 and 2^10 without braces
# What will stand next, where that is a factor or a power: "x" for a macro that gives a letter.
_NEXT = re.compile(r"(?:\}|\\[,!]|\\right\b)*(?:(\\textsuperscript\b)|\\([a-zA-Z]+)|(.))?")
_DEEPEST = 40

_SPACES = frozenset(" ,;:\\\n")
_NOTHING = frozenset("!-/@")
_WITHOUT_ARGUMENT = frozenset(
    "begin end label color textcolor colorbox hspace vspace phantom raisebox scalebox".split()
)
_REFERENCES = frozenset("cite citep citet citealp citealt newcite parencite textcite".split())
_FRACTIONS = frozenset(["frac", "tfrac", "dfrac", "cfrac", "nicefrac", "sfrac"])
_SCRIPTS = {"textsuperscript": "^", "sp": "^", "textsubscript": "_", "sb": "_"}
_FACTORS = _FRACTIONS | {"sqrt", "mathbf", "mathcal", "mathbb"}
_WRAPPERS = re.compile(r"text(?:bf|it|sc|tt|sf|rm)?|emph|math[a-z]{2,4}|underline|url")


def latex_to_text(text: str, *, bare_braces_are_markup: bool = False) -> str:
    return _Converter(text, bare_braces_are_markup).until_closed(in_formula=False, depth=0)


class _Converter:
    def __init__(self, text: str, bare_braces_are_markup: bool, base: str = "") -> None:
        self.text = text
        self.at = 0
        self.bare_braces_are_markup = bare_braces_are_markup
        self.last = base  # the character written last, which a superscript attaches to

    def until_closed(self, in_formula: bool, depth: int) -> str:
        parts: list[str] = []
        before = self.last
        while token := self._token():
            if token == "}" and depth:
                break
            if token in ("\\over", "\\choose") and in_formula and depth <= _DEEPEST:
                above, self.last = "".join(parts).strip(), "("
                below = self.until_closed(in_formula, depth + 1).strip()
                if token == "\\choose":
                    return f"C({above}, {below})"
                return notation.fraction(above, below, before, self._next())
            if part := self._convert(token, in_formula, depth):
                parts.append(part)
                self.last = part[-1]
        return "".join(parts)

    def _token(self) -> str:
        match = _TOKEN.match(self.text, self.at)
        if not match:
            return ""
        self.at = match.end()
        return match[0]

    def _convert(self, token: str, in_formula: bool, depth: int) -> str:
        if depth > _DEEPEST:
            return token
        if token[0] == "\\" and len(token) > 1:
            return self._macro(token[1:], in_formula, depth + 1)
        if token[0] == "$":
            return self._dollar(token, depth)
        if token == "{":
            return self._group(in_formula, depth)
        if token in "^_" and (in_formula or self.text.startswith("{", self.at)):
            return self._script(token, True, depth + 1)
        return " " if token == "~" and in_formula and self.last.isalpha() else token

    def _group(self, in_formula: bool, depth: int) -> str:
        start = self.at
        inner = self.until_closed(in_formula, depth + 1)
        source = self.text[start : self.at]
        if in_formula or self.bare_braces_are_markup or source.lstrip()[:1] in ("\\", "$", "}"):
            return inner
        if not source.endswith("}"):
            return "{" + inner
        return inner if len(inner) < 60 and _PROTECTED.fullmatch(inner) else "{" + inner + "}"

    def _argument(self, in_formula: bool, depth: int) -> str:
        while self.text.startswith(" ", self.at):
            self.at += 1
        first = self.text[self.at : self.at + 1]
        if first == "\\":
            return self._convert(self._token(), in_formula, depth)
        if first in ("", "}", "$"):
            return ""
        self.at += 1
        return self.until_closed(in_formula, depth + 1) if first == "{" else first

    def _dollar(self, token: str, depth: int) -> str:
        match = _FORMULA.match(self.text, self.at)
        if not match or not _is_formula(match[1], self.text[match.end() : match.end() + 1]):
            return "" if self.text.startswith(("\\", "^", "_"), self.at) else token
        self.at = match.end() + (token == "$$" and self.text.startswith("$", match.end()))
        return self._formula(match[1], depth)

    def _formula(self, source: str, depth: int) -> str:
        inside = _Converter(source.strip(), True, self.last)
        text = ""
        while inside.at < len(inside.text):  # a stray "}" must not end it
            text += inside.until_closed(in_formula=True, depth=depth + 1)
        return text

    def _script(self, mark: str, in_formula: bool, depth: int) -> str:
        before, is_braced = self.last, self.text.startswith("{", self.at)
        number = mark == "^" and self._skip(_NUMBER)
        script = number[0].strip() if number else self._part(in_formula, depth)
        write = notation.superscript if mark == "^" else notation.subscript
        return write(script, before, self._next() if is_braced else "")

    def _part(self, in_formula: bool, depth: int) -> str:
        """Returns the next argument, as a script or one half of a fraction that stands alone."""
        self.last = "("
        return self._argument(in_formula, depth).strip()

    def _next(self) -> str:
        """Returns the character that will be written next, as far as the source tells."""
        found = _NEXT.match(self.text, self.at)
        assert found
        if found[2]:
            known = symbol(found[2]) if found[2] not in _FACTORS else "x"
            return (known or "")[:1]
        return "^" if found[1] else found[3] or ""

    def _macro(self, name: str, in_formula: bool, depth: int) -> str:
        def argument() -> str:
            return self._argument(in_formula, depth)

        braced = self.text.startswith("{", self.at)
        if name in ACCENTS:
            return self._accent(name, in_formula, depth)
        if name in ("(", "["):
            end = self.text.find("\\)" if name == "(" else "\\]", self.at, self.at + 1000)
            if end < 0:
                return name
            source, self.at = self.text[self.at : end], end + 2
            return self._formula(source, depth)
        if not (name.isascii() and name.isalpha()):
            if name == "\\" and re.match(r"[%&]|[a-z]+\{", self.text[self.at : self.at + 20]):
                self.at -= 1  # escaped twice
                return ""
            return " " if name in _SPACES else "" if name in _NOTHING else name
        if name in SILENT or name in LETTERS:
            self.at += self.text.startswith(" ", self.at) and name != "xspace"
            return LETTERS.get(name, "")
        if name in _WITHOUT_ARGUMENT and braced:
            argument()
            return " " if name in ("begin", "end") else ""
        if name in _REFERENCES:
            self._skip(r"(?:\[[^\]]{0,80}\]){1,2}(?=\{)")
            return f"{' ' * self.last.isalnum()}[{argument()}]" if self._skip(r"(?=\{)") else name
        if name in _SCRIPTS:
            return self._script(_SCRIPTS[name], in_formula, depth)
        if name in _FRACTIONS or name in ("sqrt", "root", "binom", "tbinom", "dbinom"):
            return self._stacked(name, in_formula, depth)
        if name in ("footnote", "thanks") and braced:
            return f" ({argument().strip()})"
        if name == "href" and braced:
            address = argument()
            return link_text(argument() if self._skip(r" ?(?=\{)") else "", address)
        if name == "texorpdfstring" and braced:
            return (argument(), argument())[0]
        if name == "unicode" and (code := self._skip(r"\{x([0-9a-fA-F]{2,5})\}")):
            return chr(int(code[1], 16))
        if name in OPERATORS:
            following = self.text[self.at : self.at + 1]
            return " " * self.last.isalnum() + name + " " * (following in ("\\", "{"))
        return self._symbol_or_words(name, in_formula, depth)

    def _stacked(self, name: str, in_formula: bool, depth: int) -> str:
        before = self.last
        degree = self._skip(r"\[([^\]]{1,20})\]") if name == "sqrt" else None
        first = self._part(in_formula, depth)
        if name == "sqrt":
            return notation.root(first, degree[1] if degree else "", before, self._next())
        second = self._part(in_formula, depth)
        if name in _FRACTIONS:
            return notation.fraction(first, second, before, self._next())
        if name == "root":  # as MathML orders it
            return notation.root(first, second, before, self._next())
        return f"C({first}, {second})"

    def _symbol_or_words(self, name: str, in_formula: bool, depth: int) -> str:
        wraps = _WRAPPERS.fullmatch(name)
        if not wraps and (known := symbol(name)) is not None:
            if name == "sim" or (in_formula and self.last.strip() and not known.isalpha()):
                self._skip(" ")  # 3\times 3 is 3×3
            return known
        if self._skip(r" ?(?=\{)" if wraps else r"\*?(?=\{[^}])"):
            return self._argument(in_formula and not name.startswith("text"), depth)
        if wraps or name in ("bm", "boldsymbol", "vec"):
            self._skip(" ")
            return ""
        return " " * self.last.isalnum() + name  # an author's own macro, such as \method

    def _accent(self, name: str, in_formula: bool, depth: int) -> str:
        if not name.isalpha() and not re.match(r"[{\\a-zA-Z]", self.text[self.at : self.at + 1]):
            return name
        letter = self._argument(in_formula, depth).replace("ı", "i").replace("ȷ", "j")
        if len(letter) == 1 and letter.isalpha():
            return unicodedata.normalize("NFC", letter + ACCENTS[name])
        return letter if name.isalpha() else name + letter

    def _skip(self, pattern: str) -> re.Match[str] | None:
        if match := re.compile(pattern).match(self.text, self.at):
            self.at = match.end()
        return match


def link_text(label: str, address: str) -> str:
    repeats_address = "." in label and label.strip() in address
    return address if repeats_address or not label.strip() else f"{label} ({address})"


def _is_formula(inside: str, following: str) -> bool:
    """Returns whether two dollar signs enclose a formula, and not the words between prices."""
    has_markup = re.search(r"\\[a-zA-Z]|[\^_{=]", inside)
    if inside[0].isdigit() and following.isdigit() and (not has_markup or inside[-1] == " "):
        return False
    if inside[0].isdigit() and _PROSE.search(inside) and inside[-1] in " (~":
        return False
    return bool(has_markup) or not _PROSE.search(inside)
