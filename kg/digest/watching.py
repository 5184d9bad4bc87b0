"""The topics to watch. The library keeps them as typed, so that they move with it."""

import logging
from collections.abc import Sequence

from kg.errors import KgError
from kg.folder import GraphFolder
from kg.graph.snapshot import Snapshot
from kg.graph.spelling import name_key
from kg.graph.topics.meaning import TopicNames
from kg.graph.topics.selection import Selected
from kg.graph.topics.subject import Subject
from kg.library.database import open_library
from kg.words import one_line

log = logging.getLogger(__name__)


def watched_topics(folder: GraphFolder) -> list[str]:
    if not folder.library.exists():
        log.warning("%s is missing, and with it any topics to watch.", folder.library)
        return []
    with open_library(folder.library) as library:
        return library.watched_topics


def watch(folder: GraphFolder, words: Sequence[str], forget: bool = False) -> list[str]:
    """Remembers these topics, or forgets them, and returns all that are then watched."""
    generation = folder.current()
    if not folder.library.exists():
        raise folder.no_graph()
    if not (words := [text for word in words if (text := one_line(word))]) and not forget:
        return watched_topics(folder)
    with Snapshot(generation.snapshot) as snapshot, open_library(folder.library) as library:
        known = {name_key(text) for text in library.watched_topics}
        is_known = known.issuperset(map(name_key, words))
        texts = words if is_known else TopicNames(snapshot).grouped(words)
        for text in () if forget else texts:
            # An ambiguous name is refused here. A topic without papers may get some.
            if not Selected(snapshot, Subject([text])).members:
                log.warning('No paper is on "%s" yet.', text)
        with library.transaction():
            topics = {name_key(text): text for text in library.watched_topics}
            for text in texts or [""]:
                if not forget:
                    topics.setdefault(name_key(text), text)
                elif topics.pop(name_key(text), None) is None:
                    listed = "; ".join(library.watched_topics) or "none"
                    raise KgError(f"Give --forget a watched topic. This graph has: {listed}")
            library.watched_topics = list(topics.values())
    return list(topics.values())
