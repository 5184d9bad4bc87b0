"""Just enough of SPARQL's lexical grammar to tell code from strings, IRIs and comments.

It serves messages only. Whether a query may run is left to Oxigraph's own parser.
"""

import re
from collections.abc import Iterator

_TOKEN = re.compile(
    r"""
      (?P<comment> \#[^\r\n]* )
    | (?P<string>  "{3}(?:[^"\\]|\\.|"(?!""))*+"{3} | '{3}(?:[^'\\]|\\.|'(?!''))*+'{3}
                 | "(?:[^"\\\r\n]|\\.)*+" | '(?:[^'\\\r\n]|\\.)*+' )
    | (?P<iri>     <[^<>"{}|^`\x00-\x20]*+> )
    | (?P<variable>[?$]\w+ )
    | (?P<name>    (?:[^\W\d][\w-]*+)?:(?:(?:[\w:%-]|\\.|\.+(?=[\w:%-]))*+) )
    | (?P<word>    \w+ )
    | (?P<space>   \s+ )
    | (?P<mark>    . )
    """,
    re.VERBOSE | re.DOTALL,
)


def tokens(query: str) -> Iterator[re.Match[str]]:
    """Yields the tokens, which hold every character. A token's `lastgroup` is its kind."""
    return _TOKEN.finditer(query)


def code_tokens(query: str) -> list[re.Match[str]]:
    return [token for token in tokens(query) if token.lastgroup not in ("space", "comment")]


def declared_prefixes(query: str) -> dict[str, str]:
    code = code_tokens(query)
    return {
        name[0].removesuffix(":"): iri[0][1:-1]
        for word, name, iri in zip(code, code[1:], code[2:], strict=False)
        if word[0].upper() == "PREFIX" and iri.lastgroup == "iri"
    }


def verb(query: str) -> str:
    """Returns the keyword after the prologue, such as SELECT or INSERT."""
    words = (token[0].upper() for token in tokens(query) if token.lastgroup == "word")
    return next((word for word in words if word not in ("PREFIX", "BASE")), "")


def starred_variables(query: str) -> list[str]:
    """Returns the variables of a SELECT * in the order of their first use, and else none."""
    code = code_tokens(query)
    selected = next((t[0] for t in code if t[0] in ("*", "(") or t["variable"]), None)
    return list(dict.fromkeys(t[0][1:] for t in code if t["variable"] and selected == "*"))


def gives_triples(query: str) -> bool:
    return verb(query) in ("CONSTRUCT", "DESCRIBE")
