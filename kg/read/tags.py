"""HTML, JATS and MathML tags to text. What is raised, lowered or stacked becomes LaTeX first."""

import re
from dataclasses import dataclass, field

from kg.read.latex import link_text

_ATTRIBUTES = r"""(?:\s+[\w:.-]+\s*=\s*(?:"[^"<]*"|'[^'<]*'|[^\s<>"']+))*+\s*"""
_TAG = re.compile(rf"<(/?)([a-zA-Z][\w.-]*+(?::[\w.-]++)?)({_ATTRIBUTES})(/?)>")
_INLINE_TAGS = frozenset(
    "a b i u em strong span sub sup inf small big font tt code italic bold sc "
    "scp underline monospace roman sans-serif fixed-case url uri ext-link "
    "xref named-content styled-content inline-formula disp-formula formula tex tex-math "
    "alternatives inline-graphic math mi mo mn mrow mtext".split()
)
_BLOCK_TAGS = frozenset(
    "p br div ul ol li list list-item sec title h1 h2 h3 h4 h5 abstract abstracttext".split()
)
_HEADING = re.compile(r"<((?:jats:)?title|h[1-5])>([^<]{1,80})</\1>")
_ANCHOR = re.compile(r"""<a\s[^<>]{0,200}?href=["'](http[^"'<>\s]+)["'][^<>]{0,200}>([^<]*)</a>""")
_SCRIPT = re.compile(
    r"<((?:\w+:)?(su[bp](?:(?:er)?script)?|inf))(?:\s[^<>]{0,200})?>"
    r"((?:(?!<(?:\w+:)?(?:su[bp]|inf)\b).){0,300}?)</\1>",
    re.IGNORECASE,
)
_STYLED_SCRIPT = re.compile(
    r"""<span\s[^<>]{0,200}?(?:vertical-align: ?|class=["'])(su[bp])(?:er)?(?:script)?\b"""
    r"[^<>]{0,200}>([^<]{0,300})</span>"
)
# Crossref's XML is indented, which parts a number from its power. "2 ¹⁸F" is an isotope.
_BEFORE_POWER = re.compile(r"(?<=\d) (?=<((?:\w+:)?sup)>[^<]{1,20}</\1>(?![A-Z]))")
_TYPED_FRACTION = re.compile(
    r"<((?:\w+:)?)sup>(\d+)</\1sup>(?:[/⁄]|&frasl;|&#8260;)<\1sub>(\d+)</\1sub>", re.IGNORECASE
)
_MATH = re.compile(
    r"<((?:\w+:)?(?:math|m(?:su[bp]|subsup|frac|sqrt|root)))\b[^<>]{0,500}(?<!/)>.{0,20000}?</\1>"
)
# JATS gives a formula twice, in TeX and in MathML.
_TEX = r"<(?:\w+:)?tex-math\b[^<>]{0,200}>(?:<!\[CDATA\[)?[^<]{0,5000}</(?:\w+:)?tex-math> ?"
_SECOND_COPY = re.compile(
    rf"{_TEX}(?=(?:<(?:\w+:)?inline-graphic[^<>]*> ?)?<(?:\w+:)?math\b)|(?<=[:/]math>) ?{_TEX}"
)
_SUB, _SUP = r"\textsubscript{%s}", r"\textsuperscript{%s}"
_LAYOUTS = {
    "msub": "%s" + _SUB, "munder": "%s" + _SUB, "msup": "%s" + _SUP, "mover": "%s" + _SUP,
    "msubsup": "%s" + _SUB + _SUP, "munderover": "%s" + _SUB + _SUP,
    "mfrac": r"\frac{%s}{%s}", "mroot": r"\root{%s}{%s}",
}  # fmt: skip
_ACCENTS = {
    "^": "hat", "ˆ": "hat", "~": "tilde", "˜": "tilde", "¯": "bar", "‾": "bar", "˙": "dot",
    "→": "vec",
}  # fmt: skip
_INVISIBLE = re.compile("[\u2061-\u2064]|&(?:#x206[1-4]|#829[0-2]|#8289|InvisibleTimes|it|af);")


def without_tags(text: str) -> str:
    """Returns the text without tags, but with what only looks like one: "<think>", "a<b, c>d"."""
    if "<m" in text or ":m" in text:
        text = _MATH.sub(lambda match: _mathml(match[0]), _SECOND_COPY.sub("", text))
    text = _STYLED_SCRIPT.sub(r"<\1>\2</\1>", text)
    text = _TYPED_FRACTION.sub(r"\\frac{\2}{\3}", text)
    text = _BEFORE_POWER.sub("", text)
    for _ in range(3):  # a power may have a power
        text = _SCRIPT.sub(_script, text)
    text = _ANCHOR.sub(lambda match: link_text(match[2], match[1]), text)
    text = _HEADING.sub(lambda match: f" {match[2].strip().rstrip(':.')}: ", text)
    closed = {match[2].lower() for match in _TAG.finditer(text) if match[1] or match[4]}

    def replacement(match: re.Match[str]) -> str:
        name = match[2].lower()
        prefix, _, bare = name.rpartition(":")
        if not (prefix in ("jats", "mml") or name in closed or name in ("p", "br")):
            return match[0]
        if bare in _BLOCK_TAGS:
            return " "
        if bare == "sup" and not match[1]:
            return "^"  # one that is never closed
        return "" if prefix or bare in _INLINE_TAGS else match[0]

    return _TAG.sub(replacement, text)


def _script(match: re.Match[str]) -> str:
    layout = _SUP if match[2].lower().startswith("sup") else _SUB
    return layout % match[3] + " " * match[3].endswith(" ")


@dataclass(slots=True)
class _Element:
    name: str
    attributes: str = ""
    parts: list[str] = field(default_factory=list)  # its children, as LaTeX

    def attribute(self, name: str, default: str) -> str:
        found = re.search(rf"""\b{name}=(["'])(.*?)\1""", self.attributes)
        return found[2] if found else default


def _mathml(source: str) -> str:
    """Returns a formula as LaTeX. An end tag closes whatever element was opened last."""
    stack, at = [_Element("")], 0
    for tag in _TAG.finditer(source):
        text, at = source[at : tag.start()], tag.end()
        if text.strip() or (text and stack[-1].name == "mtext"):
            text = text if stack[-1].name == "mtext" else text.strip()
            stack[-1].parts.append(re.sub(r"[{}$]", r"\\\g<0>", _INVISIBLE.sub("", text)))
        if not tag[1]:
            stack.append(_Element(tag[2].rpartition(":")[2], tag[3]))
        if (tag[1] or tag[4]) and len(stack) > 1:
            closed = stack.pop()
            stack[-1].parts.append(_latex(closed))
    return "".join(part for element in stack for part in element.parts)


def _latex(element: _Element) -> str:
    name, parts = element.name, element.parts
    if name == "mover" and len(parts) == 2 and parts[1] in _ACCENTS:
        return rf"\{_ACCENTS[parts[1]]}{{{parts[0]}}}"
    if name == "mfrac" and len(parts) == 2 and re.match(r"0(?!\.\d*[1-9])", _line(element)):
        return rf"\binom{{{parts[0]}}}{{{parts[1]}}}"
    if name in _LAYOUTS and len(parts) == _LAYOUTS[name].count("%s"):
        return _LAYOUTS[name] % tuple(parts)
    if name == "mmultiscripts" and parts:
        base, *scripts = parts
        cut = scripts.index("\\relax ") if "\\relax " in scripts else len(scripts)
        return _scripts(scripts[cut + 1 :]) + base + _scripts(scripts[:cut])
    if name == "mfenced":
        inner = (element.attribute("separators", ",")[:1]).join(parts)
        fenced = element.attribute("open", "(") + "%s" + element.attribute("close", ")")
        return re.sub("[{}]", r"\\\g<0>", fenced).replace("%s", inner, 1)
    match name:
        case "msqrt":
            return rf"\sqrt{{{''.join(parts)}}}"
        case "mprescripts":
            return "\\relax "
        case "annotation" | "annotation-xml" | "mphantom":
            return ""
        case "mspace":
            return " "
        case "mtr" | "mtable":
            return (", " if name == "mtr" else "; ").join(parts)
    return (" " if name in _LAYOUTS else "").join(parts)


def _line(fraction: _Element) -> str:
    return fraction.attribute("linethickness", "1")


def _scripts(pairs: list[str]) -> str:
    """Returns the subscripts and superscripts that stand in turn in `pairs`."""
    return "".join((_SUB, _SUP)[at % 2] % script for at, script in enumerate(pairs) if script)
