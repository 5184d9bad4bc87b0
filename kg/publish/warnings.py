"""What every build repeats until it is mended, whether or not it had work to do."""

import logging
from collections.abc import Sequence

from kg.folder import GraphFolder
from kg.library.removed import LeftOut
from kg.publish.summary import Summary
from kg.read.records import Broken
from kg.words import counted, near_path

log = logging.getLogger(__name__)

MOST_SHOWN = 5


def warn(
    folder: GraphFolder,
    summary: Summary,
    broken: Sequence[Broken],
    left_out: Sequence[LeftOut],
    without_abstract: Sequence[Broken],
) -> None:
    for record in left_out[:MOST_SHOWN]:
        log.warning(
            "%s, %s: left out %s, which you removed. To bring it back: `kg remove --undo %s%s`",
            near_path(record.file),
            record.place,
            f'"{record.title}"' if record.title else "a paper",
            record.removal,
            folder.as_option(),
        )
    if (rest := len(left_out) - MOST_SHOWN) > 0:
        log.warning("%s lists %s left out.", folder.report, counted(rest, "more record"))
    for found, kind in ((broken, "more broken record"), (without_abstract, "more such record")):
        for each in found[:MOST_SHOWN]:
            log.warning("%s", Broken(near_path(each.file), each.place, each.reason))
        if (rest := len(found) - MOST_SHOWN) > 0:
            log.warning("%s lists %s.", folder.report, counted(rest, kind))
    reasons = sorted(summary.skipped.items(), key=lambda item: -item[1])
    for reason, papers in reasons[:MOST_SHOWN]:
        log.warning(
            "The text of %s was not read (%s). See %s.",
            counted(papers, "paper"),
            reason,
            folder.report,
        )
    for warning in summary.warnings:
        log.warning("%s", warning)
