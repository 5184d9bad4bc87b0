"""The terms that one graph's papers use for a topic, as "super resolution" for image restoration.

A paper's vector averages over its method and its application, so a paper that applies a topic to
something else is not close to it. Its title still has one of the topic's terms.
"""

from typing import NamedTuple

import numpy as np

from kg.graph.arrays import Floats, Mask
from kg.graph.search_index import SearchIndex
from kg.graph.word_vectors import shipped_vectors

_CANDIDATES = 400  # terms
_DOUBT = 3  # papers; a term in fewer may be with the topic by chance
_LEAST_SHARE = 0.15


class TitleTerms(NamedTuple):
    term: list[str]  # for each paper, the most telling one in its title, or ""
    strength: Floats  # from 0, for none, to under 1


def title_terms(index: SearchIndex, on_topic: Mask) -> TitleTerms:
    """Returns each title's term whose papers are most often on the topic, beyond chance."""
    terms, strengths = np.full(index.size, "", dtype=object), np.zeros(index.size)
    if _DOUBT <= on_topic.sum() < index.size:
        chance = on_topic.mean()
        direction = index.vectors[on_topic].mean(axis=0) - index.vectors.mean(axis=0)
        for term in shipped_vectors().nearest(direction, _CANDIDATES):
            titled = index.with_any([term], in_title=True)
            if not titled.any():
                continue
            having = index.with_any([term])
            # One is taken off, so that a paper does not vouch for itself.
            share = ((having & on_topic).sum() - 1) / (having.sum() + _DOUBT)
            strength = (share - chance) / (1 - chance) - _LEAST_SHARE
            better = titled & (strength > strengths)
            terms[better], strengths[better] = term, strength
    return TitleTerms(terms.tolist(), strengths)
