"""Refuses what is not a read of this graph alone, before Oxigraph can act on it.

Oxigraph cannot switch SERVICE off, and its parser finds the keyword where a pattern would not
(`1SERVICE`, `trueSERVICESILENT`). So the parser itself is asked: with every "service" respelt, a
query that had the word only in names and strings still parses, and one with the keyword does not.
"""

import re
from itertools import permutations

from pyoxigraph import Store

from kg.errors import KgError

READ_ONLY = (
    "The graph is read-only, so updates are refused. To change it, use `kg build`,"
    " `kg remove` or corrections.toml."
)
_SERVICE = re.compile("service", re.IGNORECASE | re.ASCII)
_ESCAPED_LETTER = re.compile(r"\\(?:u00|U000000)([46][1-9A-Fa-f]|[57][0-9Aa])")
_KEYWORD = re.compile(r"(?:\d+|true|false)?service(?:silent)?", re.IGNORECASE)
_UPDATES = {"INSERT", "DELETE", "LOAD", "CLEAR", "CREATE", "DROP", "COPY", "MOVE", "ADD", "WITH"}


class BadQueryError(KgError):
    """The query is wrong or is not allowed, whatever the graph holds."""


def check_no_service(query: str, prefixes: dict[str, str]) -> None:
    plain = _ESCAPED_LETTER.sub(lambda escape: chr(int(escape[1], 16)), query)
    for spelling in dict.fromkeys((query, plain)):
        if _SERVICE.search(spelling):
            try:
                Store().query(_respelt(spelling), prefixes=prefixes)
            except SyntaxError:
                raise rejection(spelling, prefixes) from None


def rejection(query: str, prefixes: dict[str, str]) -> BadQueryError:
    """Returns the error for a query that does not parse, or parses only with SERVICE."""
    from kg.rdf.sparql.mistakes import explain_syntax_error  # every query waits for these imports
    from kg.rdf.sparql.tokens import code_tokens, verb

    words = [token[0] for token in code_tokens(query) if token.lastgroup == "word"]
    if any(_KEYWORD.fullmatch(word) for word in words):
        return BadQueryError(
            "SERVICE is refused: kg opens no connection for a query. To join with another graph,"
            " load the output of `kg export` into a server that federates."
        )
    if verb(query) in _UPDATES:
        return BadQueryError(READ_ONLY)

    def complaint(text: str) -> str | None:
        try:
            Store().query(_respelt(text), prefixes=prefixes)
        except SyntaxError as error:
            return str(error)
        return None

    return BadQueryError(explain_syntax_error(query, prefixes, complaint))


def _respelt(query: str) -> str:
    """Returns the query with "service" in letters that it lacks, so no two names become one."""
    folded = query.lower()
    letters = next(p for p in permutations("qzxjkvwghmpy", 7) if "".join(p) not in folded)
    return _SERVICE.sub(
        lambda word: "".join(
            new.upper() if old.isupper() else new for old, new in zip(word[0], letters, strict=True)
        ),
        query,
    )
