"""What the words of a topic stand for: a node, a topic of the user's own, or only themselves."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from kg.errors import KgError
from kg.graph.lookup import resolve, resolve_all
from kg.graph.records import Node, OwnTopic
from kg.graph.snapshot import Snapshot
from kg.graph.spelling import name_key
from kg.graph.thesaurus.concepts import Thesaurus
from kg.graph.word_vectors import STOP_WORDS
from kg.reuse import Memo, reusing

log = logging.getLogger(__name__)

_LONGEST_NAME = 12  # arguments
_LONGEST_ABBREVIATION = 5  # letters; in running text, one may stand for something else


@dataclass(frozen=True, slots=True)
class Topic:
    label: str
    node: Node | None = None
    phrases: tuple[str, ...] = ()  # that mean it wherever they stand
    is_concept: bool = False  # the thesaurus knows it, and so what lies under it
    own: OwnTopic | None = None

    @property
    def is_proper_name(self) -> bool:
        """Says whether it is one named thing, as BERT is. No paper is on that in other words."""
        if self.node is None:
            return False
        if self.node.type in ("Dataset", "Metric") or self.node.introduced_by:
            return not self.is_concept or self.node.type != "Task"
        names = (self.label, *self.phrases)
        return self.node.type in ("Method", "Model") and not any(map(is_common_noun, names))


def is_common_noun(name: str) -> bool:
    """Says whether a name ends in a word in lower case, as "Bayesian inference" does."""
    last = name.rpartition(" ")[2]
    return last.islower() and last.replace("-", "").isalpha()


class TopicNames:
    def __init__(self, snapshot: Snapshot, memo: Memo | None = None) -> None:
        self._snapshot, self._memo = snapshot, memo
        self._own = {name_key(topic.label): topic for topic in snapshot.own_topics()}

    @cached_property
    def thesaurus(self) -> Thesaurus:
        thesaurus = self._snapshot.thesaurus()
        thesaurus.key = reusing(self._memo, name_key)
        return thesaurus

    def grouped(self, arguments: Sequence[str]) -> list[str]:
        """Returns a text for each topic. Arguments that together are one name become one text.

        So do all of them if one is a word such as "of", as they are then a phrase without quotes.
        """
        rest, texts = [text for argument in arguments if (text := argument.strip())], []
        if STOP_WORDS.intersection(rest) or (len(rest) > 1 and self._is_name(" ".join(rest))):
            return [" ".join(rest)]
        while rest:
            sizes = range(min(len(rest), _LONGEST_NAME), 1, -1)
            size = next((n for n in sizes if self._is_name(" ".join(rest[:n]))), 1)
            texts.append(" ".join(rest[:size]))
            del rest[:size]
        return list(dict.fromkeys(texts))

    def topic(self, text: str, exact: bool = False, own_topics: bool = True) -> Topic:
        """Returns what a text means. With `exact`, that must be a node."""
        if exact or not self._snapshot.has_search_index():
            only = resolve(self._snapshot, text)
            return Topic(only.label, only)
        if own_topics and (own := self._own.get(name_key(text))):
            return Topic(own.label, own=own)
        if node := self._node(text):
            concept = self.thesaurus.concepts.get(node.id)
            names = concept.names if concept else (node.label,)
            return Topic(node.label, node, _unambiguous(names), concept is not None)
        if concept := self.thesaurus.always.get(name_key(text)):
            return Topic(concept.label, None, (text, *_unambiguous(concept.names)), True)
        # Bytes on the command line that are no text cannot go into a page.
        return Topic(text.encode(errors="replace").decode(), None, (text,))

    def meanings(self, text: str) -> list[str]:
        """Returns the id of each node that a name may mean, or else the text itself."""
        if name_key(text) in self._own or not self._snapshot.find(text):
            return [text]
        return [node.id for node in resolve_all(self._snapshot, text)]

    def _node(self, text: str) -> Node | None:
        if not self._snapshot.find(text) and "entity/" not in text:
            return None
        try:
            return resolve(self._snapshot, text)
        except KgError as ambiguous:
            if "entity/" in text or not (text.islower() and _unambiguous([text])):
                raise
            log.warning('Taking "%s" as plain words. %s', text, ambiguous)
            return None

    def _is_name(self, text: str) -> bool:
        if "entity/" in text:  # an id is whole, and stands beside the other arguments
            return False
        key = name_key(text)
        return key in self._own or bool(self._snapshot.find(text)) or key in self.thesaurus.always


def _unambiguous(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(name for name in names if len(name) > _LONGEST_ABBREVIATION)
