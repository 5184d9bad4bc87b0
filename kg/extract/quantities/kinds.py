"""What the words around a number settle: that it is a score, a change, or no result at all."""

import re

from kg.extract.quantities.values import DIGITS
from kg.records import ResultKind

_HEDGE = (
    "(?:(?:up to|about|over|more than|nearly|around|approximately|almost|roughly|at least"
    "|an average of|a factor of) )?"
)
_MOVE = "(?:improvement|gain|reduction|increase|decrease|drop|boost|speed-?up)s?"
# Wordings before and after a number that leave the encoder nothing to decide. The first holds.
_PLAIN_KINDS: tuple[tuple[ResultKind, re.Pattern[str], re.Pattern[str]], ...] = (
    (
        "change",
        re.compile(rf"(?:\b(?:by|{_MOVE} of) {_HEDGE}[~+]?|(?<![\w%])\+)$"),
        re.compile(
            r" ?-?(?:×|(?:x|times|fold|pp|points?|percentage[ -]points?)\b"
            r"|% (?:faster|slower|fewer|less|more|lower|higher|better)\b"
            r"|% (?:over|above|below) (?:the )?(?:SOTA|state|baseline|prior|previous|best|strong)"
            rf"|%? (?:(?:relative|absolute|average) )*{_MOVE}\b)"
        ),
    ),
    (
        "score",
        re.compile(rf"(?:(?<!ranging )(?<!range )\bfrom (?:(?:{DIGITS})%? to )?|\bvs\.? )$"),
        re.compile(r"%? (?:vs|versus)\b"),
    ),
)
_STATISTIC_BEFORE = re.compile(
    rf"(?:±|\+/-|\b[pP](?:-values?)? ?(?:[=<>≤]|of)|\b[nNkK] ?=|\bCIs?:? ?=? ?[\[(]?"
    rf"|\[(?:[-−+]?(?:{DIGITS})%?,)?) ?[-−+]?$"
)
_STATISTIC_AFTER = re.compile(r"%? (?:CI|confidence|bootstrap|credible)\b")
_NEAR = 40  # characters


def is_statistic(before: str, after: str) -> bool:
    """A deviation, p-value, sample size or interval qualifies a result, and is none itself."""
    return bool(_STATISTIC_BEFORE.search(before[-_NEAR:]) or _STATISTIC_AFTER.match(after))


def plain_kind(before: str, after: str) -> ResultKind | None:
    """The kind of "by 40%", "3.2× faster" or "from 61 to 68"; None where words do not settle it."""
    for kind, leads, follows in _PLAIN_KINDS:
        if leads.search(before[-_NEAR:]) or follows.match(after):
            return kind
    return None
