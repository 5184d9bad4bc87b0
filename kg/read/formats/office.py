"""What must hold of a workbook or a Word file before a library may open it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from xml.parsers import expat
from zipfile import ZipFile

from kg.read import limits
from kg.read.pieces import OwnOutputError, UnreadableError

TOO_LARGE = (
    f"its text is past the limit of {limits.OFFICE_BYTES // 10**6} MB for an Office file. "
    "Save it as CSV or plain text"
)


def check(archive: ZipFile) -> None:
    """Refuses a part that is too large to hold in memory, or that may declare entities."""
    for part in archive.infolist():
        is_streamed = part.filename.startswith(("xl/worksheets/", "xl/media/"))
        if not is_streamed and part.file_size > limits.OFFICE_BYTES:
            raise UnreadableError(TOO_LARGE)
        with archive.open(part) as content, suppress(StopIteration, expat.ExpatError):
            _parser_of_prolog().ParseFile(content)


@contextmanager
def explaining_damage(kind: str) -> Iterator[None]:
    """Turns any error into one about the file, as the libraries let out whatever damage causes."""
    try:
        yield
    except (UnreadableError, OwnOutputError, MemoryError):
        raise
    except Exception as error:
        cause = str(error).partition("\n")[0][:100]
        raise UnreadableError(f"the {kind} is damaged ({cause}). Save it again") from None


def _parser_of_prolog() -> expat.XMLParserType:
    """Returns a parser that refuses a document type, whose entities a library would expand."""

    def refuse(*_: object) -> None:
        raise UnreadableError("it declares XML entities, which are never expanded. Save it again")

    def stop(*_: object) -> None:
        raise StopIteration

    parser = expat.ParserCreate()
    parser.StartDoctypeDeclHandler, parser.StartElementHandler = refuse, stop
    return parser
