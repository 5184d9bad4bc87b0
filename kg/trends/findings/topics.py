"""The rolled-up trend of a topic, which stands beside that of the entity of the same name."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kg.graph.topics.meaning import TopicNames
from kg.graph.topics.selection import Selected
from kg.graph.topics.subject import Subject
from kg.trends.corpus import Corpus
from kg.trends.options import Options
from kg.trends.series import Group


class Asked(NamedTuple):
    entities: list[str]  # their ids
    topics: list[Group]


def entities_and_topics(corpus: Corpus, options: Options, words: Sequence[str]) -> Asked:
    """Returns what to give a trend of. Topics that no entity stands for come first."""
    snapshot, names = corpus.snapshot, TopicNames(corpus.snapshot)
    entities, alone, beside = list[str](), list[Group](), list[Group]()
    meanings = (each for text in names.grouped(words) for each in names.meanings(text))
    for text in dict.fromkeys(meanings):
        selected = Selected(snapshot, Subject([text], options.exact))
        [topic], papers = selected.topics, np.flatnonzero(selected.papers)
        group = Group(f"topic:{topic.label}", f"{topic.label} (topic)", "Topic", papers)
        if topic.node is None or (topic.node.unnamed and not options.exact):
            selected.required()
            alone.append(group)
            continue
        entities.append(topic.node.id)
        counted = corpus.named(families=options.families)[papers][:, [corpus.number(topic.node)]]
        adds_papers = counted.sum() < len(papers)
        if not options.roles and adds_papers:
            beside.append(group)
    return Asked(entities, alone + beside)
