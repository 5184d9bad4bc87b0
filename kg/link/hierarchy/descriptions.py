"""What a paper says that an entity is, as in "ThinkSafe, an alignment framework"."""

import re
from collections.abc import Iterator

from kg.link.names.occurrences import Occurrence

_PHRASE = r"(?:an?|the first) ((?:[\w-]+,? ){0,9}[\w-]+)"
_AFTER = re.compile(
    rf"(?: \([^()]*\)|\))?(?:[,:]| ?[—–]|,? (?:which )?is) ?{_PHRASE}", re.IGNORECASE
)
_BEFORE = re.compile(
    rf"\b(?:propose|introduce|present|develop) {_PHRASE},? (?:called|named|termed|dubbed) $"
)
_REACH = 140  # characters before a name
_MENTIONS_READ = 3


def descriptions(occurrence: Occurrence) -> list[str]:
    """Returns the words after each "a" or "an" that describes the entity. They may run on."""
    return occurrence.document.noted(("is", occurrence.place), lambda: list(_found(occurrence)))


def _found(occurrence: Occurrence) -> Iterator[str]:
    paper = occurrence.document.paper
    for mention in occurrence.mentions[:_MENTIONS_READ]:
        text = paper.title if mention.field == "title" else paper.abstract
        before = text[max(0, mention.start - _REACH) : mention.start]
        found = _AFTER.match(text, mention.end)
        if not found and before.endswith("ed "):
            found = _BEFORE.search(before)
        if found:
            yield found[1]
