"""Groups of sentences that say the same thing.

Each member is close to its group's heading itself, so no chain of near neighbours joins two points.
"""

import re
from collections.abc import Sequence

import numpy as np

from kg.answers.sentences.substance import stands_alone
from kg.answers.sentences.wording import Wording
from kg.graph.arrays import Ints

_SAME = 0.49  # the least overlap with the heading
_UP = re.compile(r"\b(?:increas|improv|enhanc|boost|rais|amplif|strengthen|higher|better)", re.I)
_DOWN = re.compile(r"\b(?:decreas|reduc|degrad|lower|weaken|hurt|impair|worse|drop)", re.I)


def same_sentences(sentences: Sequence[str], papers: Sequence[str]) -> list[list[int]]:
    """Returns each group's indexes, its heading first. The groups of the most papers come first.

    Of equal groups, the one whose heading was given first comes first.
    """
    if not sentences:
        return []
    near = _neighbours(sentences)
    owners = np.unique(papers, return_inverse=True)[1]

    def fitness(index: int) -> float:
        count = len(set(owners[near[index]].tolist()))
        return count if stands_alone(sentences[index]) else count / 2

    free, groups = np.ones(len(sentences), dtype=bool), []
    for heading in sorted(range(len(sentences)), key=fitness, reverse=True):
        if free[heading]:
            free[heading] = False
            members = near[heading][free[near[heading]]]
            free[members] = False
            groups.append([heading, *members.tolist()])
    return sorted(
        groups,
        key=lambda g: (-len(set(owners[g].tolist())), not stands_alone(sentences[g[0]]), g[0]),
    )


def _neighbours(sentences: Sequence[str]) -> list[Ints]:
    """Returns for each sentence those that agree with it, the closest first."""
    wording = Wording(sentences)
    direction = np.array([bool(_UP.search(s)) - bool(_DOWN.search(s)) for s in sentences])
    near: list[Ints] = []
    for index, close in enumerate(wording.candidates()):
        close = close[direction[close] * direction[index] >= 0]
        overlap = wording.overlap(index, close)
        near.append(close[np.argsort(-overlap, kind="stable")][: np.sum(overlap >= _SAME)])
    return near
