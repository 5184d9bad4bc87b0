"""From a PDF's lines to running text: broken words are joined, and footnote marks are dropped."""

import re
from collections import Counter
from collections.abc import Iterable

from kg.read.formats.pdf.lines import Line
from kg.read.notation import fraction

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
# Parts of compounds that are seldom the syllables of one word.
_HEADS = frozenset(
    "self well high low real large small long short fine zero few open cross".split()
)
_TAILS = frozenset(
    "aware based centric dependent dimensional driven free grained guided induced level like "
    "making oriented quality range related scale shot specific term time world".split()
)
_OPEN_ADDRESS = re.compile(r"(?:https?:|www\.|github\.com)\S*$|\bhttps?$")
_MARK = re.compile(r"(\S*?) *<sup>([^<]*)</sup>(?=(.?))")
_FRACTION = re.compile(r"(?<= )<sup>([^<]*)</sup> ?<sub>([^<]*)</sub>(?!\w)")
_SYMBOLS = "*∗⇤⋆★☆✩†‡§¶"


class Vocabulary:
    """The words of a paper's first pages, which tell a compound's hyphen from a line break's."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self._words = Counter(word for line in lines for word in _WORD.findall(line.plain.lower()))
        self._pairs = {
            (parts[at - 1], parts[at])
            for parts in (word.split("-") for word in self._words)
            for at in range(1, len(parts))
        }
        for word in [word for word in self._words if "-" in word]:
            self._words.update(word.split("-"))

    def keeps_hyphen(self, before: str, after: str) -> bool:
        """Returns whether the hyphen between the end of a line and the next belongs to the word."""
        head, tail = re.search(r"[^\W\d_]*$", before), re.match(r"[^\W\d_]*", after)
        assert head and tail
        first, second = head[0].lower(), tail[0].lower()
        if len(first) < 2 or len(second) < 2 or (first, second) in self._pairs:
            return True
        if first + second in self._words or first + second.removesuffix("s") in self._words:
            return False
        if head[0][-1].isupper() or tail[0][0].isupper() or first in _HEADS or second in _TAILS:
            return True
        # TeX breaks a compound at its hyphens only. Each half counts once for this very break.
        is_compound = before[: head.start()].endswith("-") or after[tail.end() :].startswith("-")
        are_words = all(len(half) > 3 and self._words[half] > 1 for half in (first, second))
        return are_words or (is_compound and len(first) > 1 and self._words[first] > 1)


def joined(lines: Iterable[Line], vocabulary: Vocabulary) -> str:
    """Returns the lines as one text, with <sup> left only on powers."""
    text = ""
    for line in lines:
        last, (first, _, _) = text.rpartition(" ")[2], line.text.partition(" ")
        if _OPEN_ADDRESS.search(last) and _goes_on(last, first):
            text += line.text
        elif len(last) > 1 and last.endswith("-") and first not in ("and", "or"):
            text = text[: None if vocabulary.keeps_hyphen(last[:-1], first) else -1] + line.text
        else:
            is_closed_up = len(last) > 1 and last.endswith(("–", "—", "/"))
            text += line.text if is_closed_up else " " + line.text
    text = _FRACTION.sub(lambda match: fraction(match[1], match[2], "", ""), text)
    text = _MARK.sub(_without_mark, text.replace("<sup>◦</sup>", "°"))
    return re.sub(r" (?=[.,](?: |$))", "", " ".join(text.split()))


def _goes_on(address: str, word: str) -> bool:
    """Returns whether a word is the rest of an address that was broken at the end of a line."""
    if address.endswith("."):
        return not word[:1].isupper()
    is_host_alone = address.endswith("/") and address.count("/") <= 4
    return address.endswith((":", "-", "_")) or is_host_alone or bool(re.search(r"/|\.\w", word))


def _without_mark(match: re.Match[str]) -> str:
    word, raised, following = match.groups()
    if not re.fullmatch(rf"[\d,– {_SYMBOLS}]+", raised) or (following.isalnum() and len(word) < 4):
        return match[0]  # as in "M³Net" and "¹³C"
    stem = re.sub(r"^\W+", "", word)
    is_power = stem[-1:].isdigit() or (len(stem) <= 2 and stem.isalpha()) or "/" in stem[-3:]
    is_note = "://" in word or raised == "1" or (raised[0] in _SYMBOLS and len(stem) > 2)
    return match[0] if is_power and not is_note else word + " " * following.isalnum()
