"""The .bib file beside a LaTeX file, so that its citations compile."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from kg.export.bibtex import bibtex_lines
from kg.export.destination import destination
from kg.export.signatures import is_output
from kg.folder import GraphFolder

_HEADING = "% References by kg, which writes this file anew with the .tex beside it.\n\n"
_UNSAFE_IN_NAME = re.compile(r"[^A-Za-z0-9_-]+")  # for \bibliography


def bibliography_beside(output: Path | None) -> Path | None:
    """Returns x.bib for x.tex, or x-kg.bib if that is the user's own. A pipe has none."""
    if output is None or str(output) == "-" or (output.exists() and not output.is_file()):
        return None
    stem = _UNSAFE_IN_NAME.sub("-", output.stem)
    path = output.with_name(f"{stem}.bib")
    is_free = not path.exists() or (path.is_file() and is_output(path, "bibliography"))
    return path if is_free else output.with_name(f"{stem}-kg.bib")


def write_bibliography(
    path: Path, references: Sequence[Mapping[str, Any]], folder: GraphFolder
) -> None:
    with destination(path, "bibliography", folder) as out:
        lines = (_HEADING, *bibtex_lines(references))
        out.writelines(line.encode(errors="replace") for line in lines)
