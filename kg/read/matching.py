"""Which papers of a large file `--match` takes."""

import re
import unicodedata
from collections.abc import Iterable

from kg.errors import KgError
from kg.records import Paper

_TERM = re.compile(r'["“”]([^"“”]*)["“”]|([^\s"“”]+)')
_WORD = re.compile(r"[^\W_]+[+#]*\*?")
_ACCENT = re.compile("[\u0300-\u036f]")


class Matcher:
    """Takes a paper that has every word, or quoted phrase, of any one query."""

    def __init__(self, queries: Iterable[str]) -> None:
        self._queries = [_patterns(query) for query in queries]

    def takes(self, paper: Paper) -> bool:
        if not self._queries:
            return True
        text = _folded("\0".join((paper.title, paper.abstract, *paper.categories)))
        return any(all(term.search(text) for term in query) for query in self._queries)


def _patterns(query: str) -> list[re.Pattern[str]]:
    if operator := re.search(r"\b(?:AND|OR|NOT)\b", re.sub('"[^"]*"', "", query)):
        raise KgError(
            f"--match knows no {operator[0]}. A paper must have all the words of one --match; "
            "for either of two things, give --match twice."
        )
    terms = [_WORD.findall(phrase or word) for phrase, word in _TERM.findall(_folded(query))]
    if not any(terms):
        raise KgError(f"--match '{query}' has no word. Give one, as in --match transformer.")
    return [re.compile(r"[^\w\0]*".join(map(_forms, words))) for words in terms if words]


def _forms(word: str) -> str:
    """Returns a pattern for the word in the singular or the plural, or for all that begin so."""
    stem, ending = word.removesuffix("*"), ""
    if stem == word and word[-1].isascii():  # Chinese has no space to end a word
        if plural := re.fullmatch(r"(.+[^aeiou])(?:y|ies)", word):
            stem, ending = plural[1], "(?:y|ies|ie)"
        elif plural := re.fullmatch(r"(.+(?:ss|x|ch|sh))(?:es)?|(..+s)es", word):
            stem, ending = plural[1] or plural[2], "(?:es?)?"
        else:
            stem, ending = word.removesuffix("s") if len(word) > 3 else word, "(?:s|ses)?"
        ending += "(?![a-z0-9])"
    # The look-behind comes after the letters, so that the search can skip to them quickly.
    start = f"(?<![a-z0-9].{{{len(stem)}}})" if word[0].isascii() else ""
    return re.escape(stem) + start + ending


def _folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    return _ACCENT.sub("", unicodedata.normalize("NFKD", text)).casefold()
