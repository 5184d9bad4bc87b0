"""The text of a query, which a user may give as it is, as a file, or on standard input."""

import os
import re
import sys
from pathlib import Path

from kg.errors import KgError
from kg.rdf.sparql.worker import LONGEST_QUERY
from kg.read.decoding import decoded

_FILE_NAME = re.compile(r"[^{}\n]*\.(?:rq|sparql|txt)|[^\s{}<]+", re.IGNORECASE)


def query_text(given: str) -> str:
    """Returns the query that `given` is, or that the file of that name holds."""
    if given == "-":
        return decoded(sys.stdin.buffer.read(4 * LONGEST_QUERY + 4))
    if os.path.isfile(given) or _FILE_NAME.fullmatch(given):  # noqa: PTH113 - Path raises if long
        try:
            with Path(given).open("rb") as file:
                return decoded(file.read(4 * LONGEST_QUERY + 4))
        except OSError as error:
            raise KgError(
                f"{given} cannot be read: {error.strerror}. Give a file, or a query in quotes."
            ) from None
    return given
