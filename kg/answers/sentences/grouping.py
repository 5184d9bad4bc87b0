"""Groups of sentences that say the same thing.

Each member is close to its group's heading itself, so no chain of near neighbours joins two points.
"""

import re
from collections.abc import Sequence

import numpy as np

from kg.answers.sentences.substance import stands_alone
from kg.answers.sentences.wording import Wording

_SAME = 0.54  # the least overlap with the heading
_ALIKE, _WELL_KNOWN = 0.49, 3  # less will do where so many sentences make the point
# "Not well understood" denies nothing: it means "poorly understood".
_DENIAL = re.compile(
    r"\b(?:not(?! only\b| (?:\w+ ){0,3}(?:explored|understood|studied))|never|cannot)\b|n['’]t\b"
)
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
        count = len(set(owners[[index, *near[index]]].tolist()))
        return count if stands_alone(sentences[index]) else count / 2

    free, groups = np.ones(len(sentences), dtype=bool), []
    for heading in sorted(range(len(sentences)), key=fitness, reverse=True):
        if free[heading]:
            free[heading] = False
            members = [other for other in near[heading] if free[other]]
            free[members] = False
            groups.append([heading, *members])
    return sorted(
        groups,
        key=lambda g: (-len(set(owners[g].tolist())), not stands_alone(sentences[g[0]]), g[0]),
    )


def _neighbours(sentences: Sequence[str]) -> list[list[int]]:
    """Returns for each sentence those that agree with it, the closest first."""
    wording = Wording(sentences)
    direction = np.array([bool(_UP.search(s)) - bool(_DOWN.search(s)) for s in sentences])
    denies = np.array([bool(_DENIAL.search(sentence)) for sentence in sentences])
    near = []
    for index, close in enumerate(wording.candidates()):
        close = close[(direction[close] * direction[index] >= 0) & (denies[close] == denies[index])]
        overlap = wording.overlap(index, close)
        least = _ALIKE if np.sum(overlap >= _SAME) >= _WELL_KNOWN else _SAME
        near.append(close[np.argsort(-overlap, kind="stable")][: np.sum(overlap >= least)].tolist())
    return near
