"""A PDF to one record, which holds what the first pages say of the paper and none of its body."""

import json
import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from kg.read.formats.pdf.worker import PdfWorker
from kg.read.pieces import Context, Fields, Piece, UnreadableError

if TYPE_CHECKING:
    from kg.read.formats.pdf.lines import Page

NAME = "PDF"
_PAGES = 2
_UNSURE = "its abstract was not found with certainty, so only its title is read"
_UNKNOWN_SIGNS = "its fonts do not name some of their signs, which stand as \ufffd"
_WAY_OUT = "Add the paper from an export, or paste its title and abstract into a text file"
_WORKER = PdfWorker()


def split(file: IO[bytes], context: Context, label: str) -> Iterator[Piece]:
    """Yields the paper, or raises `UnreadableError` if the file shows none."""
    found = _WORKER.run(_paper_in, file)
    yield Piece(NAME, json.dumps(found, ensure_ascii=False), "page 1", context)


def parse(raw: str, context: Context) -> Fields:
    found: dict[str, Any] = json.loads(raw)
    unknown = _UNKNOWN_SIGNS if "\ufffd" in found["title"] + found["abstract"] else ""
    doubt = unknown if found["abstract"] else _UNSURE
    return Fields(**found, warning=doubt and f"{doubt}. {_WAY_OUT}")


def _paper_in(file: Path | bytes) -> dict[str, Any]:
    from kg.read.formats.pdf.front import front_matter

    pages, stated_title = _first_pages(file)
    letters = "".join(line.text for page in pages for line in page.lines)
    if pages and pages[0].width > 1.2 * pages[0].height:
        raise UnreadableError(f"it is a PDF of slides, a poster or a figure. {_WAY_OUT}")
    if len(letters) < 100:
        raise UnreadableError(f"it is a PDF without text, such as a scan. {_WAY_OUT}")
    if len(re.findall(r"[^\W\d_]", letters)) < 0.4 * len(letters):
        raise UnreadableError(f"the PDF's fonts do not say which letters they draw. {_WAY_OUT}")
    if not (found := front_matter(pages, stated_title)):
        raise UnreadableError(f"it is a PDF that does not begin like a paper. {_WAY_OUT}")
    return found


def _first_pages(file: Path | bytes) -> "tuple[list[Page], str]":
    """Returns the first pages, and the title in the file's properties."""
    import pypdfium2

    from kg.read.formats.pdf.lines import read_page

    try:
        with closing(pypdfium2.PdfDocument(file)) as document:
            pages = [read_page(document[at]) for at in range(min(_PAGES, len(document)))]
            try:
                return pages, document.get_metadata_value("Title")
            except UnicodeError:
                return pages, ""
    except pypdfium2.PdfiumError as error:
        locks = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
        if error.err_code in locks:
            raise UnreadableError("the PDF is encrypted. Save a copy without a password") from None
        raise UnreadableError("the PDF is damaged or cut short. Get the file again") from None
