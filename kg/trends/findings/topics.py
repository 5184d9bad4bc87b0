"""The rolled-up trends of topics: the graph's largest, or those that are asked for by name."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kg.graph.hierarchy import Hierarchy
from kg.graph.topics.meaning import TopicNames
from kg.graph.topics.membership import TopicFinder
from kg.graph.topics.selection import Selected
from kg.graph.topics.subject import Subject
from kg.trends.corpus import Corpus
from kg.trends.findings.shares import Trend, group_trends
from kg.trends.options import Options
from kg.trends.series import Group
from kg.trends.study import Study

MOST_TOPICS = 60  # each takes a pass over all papers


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


def topic_trends(study: Study) -> list[Trend]:
    """Returns the trends of the user's own topics, and of the largest nodes with others under
    them. They are chosen without regard to dates."""
    corpus, finder = study.corpus, TopicFinder(study.corpus.snapshot)
    hierarchy, counts = Hierarchy(corpus.nodes), np.diff(study.named.indptr)
    sizes = {
        node: len(np.unique(study.named[:, [node, *under]].indices))
        for node in sorted({above for links in corpus.nodes.broader for above in links})
        if study.selection.listed[node]
        and counts[under := sorted(hierarchy.descendants(node))].sum() >= study.options.min_papers
    }
    largest = sorted(sizes, key=lambda node: -sizes[node])[:MOST_TOPICS]
    texts = [own.label for own in corpus.snapshot.own_topics()]
    texts += [corpus.nodes.id[node] for node in largest]
    topics = {topic.label: topic for topic in map(finder.names.topic, texts[::-1])}
    groups = [
        Group(f"topic:{label}", label, "Topic", np.array(sorted(finder.members(topic)), np.int64))
        for label, topic in topics.items()
    ]
    return sorted((trend for trend in group_trends(study, groups) if trend.tested), key=Trend.rank)
