"""Keeps a rival's name off the numbers that were not measured against it."""

import re

from kg.records import Extraction, Result, replace

_WINNING_CLAUSE = re.compile(
    r"(?:,|\band|\bwhile) (?:\w+ly )?(?:surpass|outperform|exceed|beat|improv\w+ (?:over|upon|on) )"
)


def with_own_baselines(extraction: Extraction, abstract: str) -> Extraction:
    """Returns the extraction without the baseline of 6× in "6× as fast, surpassing X by 30%"."""

    def borrows(result: Result) -> bool:
        if result.baseline is None:
            return False
        around = [each for each in extraction.sentences if each.start <= result.start < each.end]
        clause = around and _WINNING_CLAUSE.search(abstract, result.end, around[0].end)
        if not clause:
            return False
        mentions = extraction.entities[result.baseline].mentions
        starts = [mention.start for mention in mentions if mention.field == "abstract"]
        return not any(around[0].start <= at < clause.start() for at in starts) and any(
            other.baseline == result.baseline and clause.end() < other.start < around[0].end
            for other in extraction.results
        )

    results = tuple(
        each.with_parts(p for p in each.parts() if p[0] != "baseline") if borrows(each) else each
        for each in extraction.results
    )
    return replace(extraction, results=results)
