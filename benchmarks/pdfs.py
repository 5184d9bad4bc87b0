"""How rightly and how quickly papers are read from PDFs, beside plain extraction of their text.

python -m benchmarks.pdfs ../shared/pdfs

The folder's expected.json gives each title, first author, and the abstract's first and last words.
pypdf is measured where it is installed.
"""

import argparse
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import psutil
import pypdfium2

from kg.errors import KgError
from kg.read.identifiers import without_version
from kg.read.inputs import read_inputs
from kg.read.records import Record


def by_kg(path: Path) -> Record | None:
    try:
        return next(item for item in read_inputs([path]) if isinstance(item, Record))
    except KgError:
        return None


def by_pdfium(path: Path) -> list[str]:
    with closing(pypdfium2.PdfDocument(path)) as document:
        pages = range(min(2, len(document)))
        return [document[at].get_textpage().get_text_range() for at in pages]


def by_pypdf(path: Path) -> list[str]:
    import pypdf

    return [page.extract_text() for page in pypdf.PdfReader(path).pages[:2]]


def cpu_seconds() -> float:
    """Returns the time of this process and of kg's worker together."""
    own = psutil.Process()
    return float(sum(sum(each.cpu_times()[:2]) for each in (own, *own.children())))


def letters(text: str) -> str:
    """Returns the text without case, accents, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKD", text).casefold())


def verdicts(record: Record | None, right: dict[str, Any]) -> dict[str, bool]:
    if right["title"] is None:
        return {"no paper, and refused": record is None}
    if record is None:
        return dict.fromkeys(("title", "abstract", "first author", "DOI and arXiv id"), False)
    paper, abstract = record.paper, letters(record.paper.abstract)
    ids = (paper.doi.lower(), without_version(record.arxiv))
    return {
        "title": letters(paper.title) == letters(right["title"]),
        "abstract": abstract.startswith(letters(right["abstract_start"]))
        and abstract.endswith(letters(right["abstract_end"])),
        "first author": letters("".join(paper.authors[:1])).endswith(
            letters(right["first_author_surname"])
        ),
        "DOI and arXiv id": ids == (right.get("doi", "").lower(), right.get("arxiv", "")),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    right, asked = Counter[str](), Counter[str]()
    for name, values in expected.items():
        for field, is_right in verdicts(by_kg(folder / name), values).items():
            asked[field] += 1
            right[field] += is_right
            if not is_right:
                print(f"wrong: {name}, {field}")
    for field, count in asked.items():
        print(f"{field}: {right[field]} of {count}")
    readers: dict[str, Callable[[Path], object]] = {"kg": by_kg, "pypdfium2's text": by_pdfium}
    if find_spec("pypdf"):
        readers["pypdf's text"] = by_pypdf
    for reader, read in readers.items():
        start = cpu_seconds()
        for name in expected:
            read(folder / name)
        print(f"{reader}: {len(expected) / (cpu_seconds() - start):.0f} files a CPU second")


if __name__ == "__main__":
    main()
