"""One paper from the records of each group, under an identity that no other paper has."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, TypeVar

from kg.library.duplicates.comparison import Comparison
from kg.library.duplicates.details import details_of
from kg.library.duplicates.evidence import Content, Evidence
from kg.library.duplicates.fields import combined, without_templates
from kg.library.duplicates.grouping import group_duplicates
from kg.library.paper_names import given_names, paper_names
from kg.read.identifiers import digest, folded, without_version
from kg.read.records import Record
from kg.records import Paper

AnyRecord = TypeVar("AnyRecord", bound=Record)
Sides = frozenset[tuple[int, int]]  # the rules that part a record, each with the record's side

_SLUG_CHARACTERS = 60


class Doubt(NamedTuple, Generic[AnyRecord]):
    """Two records that were merged, and why that may be wrong."""

    one: AnyRecord
    other: AnyRecord
    why: str


@dataclass(frozen=True, slots=True)
class MergedPaper(Generic[AnyRecord]):
    identity: str  # unique, unlike `paper.id`, which is whatever a file gave
    paper: Paper
    versions: tuple[Content, ...]  # what its records say, once mended; the most trusted first
    records: tuple[AnyRecord, ...]
    doubts: tuple[Doubt[AnyRecord], ...] = ()

    @property
    def other_names(self) -> set[str]:
        """Returns the identifiers and titles that its records have beside its own."""
        names = {name for each in self.versions for name in (*given_names(each.paper), each.arxiv)}
        return names - {"", *given_names(self.paper)}

    @property
    def names(self) -> list[str]:
        return paper_names(f"paper/{self.identity}", self.paper, self.other_names)


def content_of(record: Record) -> Content:
    return without_templates(Content(record.paper, record.arxiv))


def are_parted(ours: Sides | None, theirs: Sides | None) -> bool:
    return any(a[0] == b[0] and a != b for a in ours or () for b in theirs or ())


def merge(
    records: Iterable[AnyRecord],
    mended: Mapping[Content, Content] | None = None,
    sides: Mapping[Content, Sides] | None = None,
) -> list[MergedPaper[AnyRecord]]:
    """Returns the papers in order of identity.

    `mended` gives what takes the place of a record's content, and `sides` what must stay apart.
    """
    mended, sides = mended or {}, sides or {}
    sides_of: dict[Content, Sides] = {}
    for content, its_sides in sides.items():
        current = mended.get(content, content)
        sides_of[current] = sides_of.get(current, frozenset()) | its_sides
    holders: dict[Content, list[AnyRecord]] = defaultdict(list)
    for record in records:
        content = content_of(record)
        holders[mended.get(content, content) if mended else content].append(record)
    # Copies that differ only in the ids which their files gave them are compared once.
    by_text: dict[object, list[Content]] = defaultdict(list)
    for content in sorted(holders, key=_content_order):
        by_text[_text(content), sides_of.get(content)].append(content)
    copies = list(by_text.values())
    items = [Evidence(same[0]) for same in copies]

    def held(index: int) -> list[AnyRecord]:
        return [record for content in copies[index] for record in holders[content]]

    def parted(one: int, other: int) -> bool:
        return are_parted(sides_of.get(copies[one][0]), sides_of.get(copies[other][0]))

    groups, joined = group_duplicates(items, parted)
    doubts = defaultdict(list)
    for one, other in joined:
        if why := Comparison(items[one], items[other]).doubt():
            doubts[one].append(Doubt(held(one)[0], held(other)[0], why))
    papers = [
        merged_paper(
            [content for index in group for content in copies[index]],
            [record for index in group for record in held(index)],
            [doubt for index in group for doubt in doubts.get(index, ())],
        )
        for group in groups
    ]
    return told_apart(papers)


def merged_paper(
    versions: Sequence[Content],
    records: Iterable[AnyRecord],
    doubts: Iterable[Doubt[AnyRecord]] = (),
) -> MergedPaper[AnyRecord]:
    if len(versions) > 1:
        versions = sorted(versions, key=_distrust)
    paper = combined([version.paper for version in versions])
    arxiv = min((without_version(each.arxiv) for each in versions if each.arxiv), default="")
    return MergedPaper(
        _identity(paper, arxiv), paper, tuple(versions), tuple(records), tuple(doubts)
    )


def told_apart(papers: Iterable[MergedPaper[AnyRecord]]) -> list[MergedPaper[AnyRecord]]:
    """Returns the papers in order of identity, with a digest added to any that several claim."""
    claims = defaultdict(list)
    for paper in papers:
        claims[paper.identity].append(paper)
    distinct = (paper for rivals in claims.values() for paper in _marked(rivals))
    return sorted(distinct, key=lambda paper: paper.identity)


def _marked(rivals: Sequence[MergedPaper[AnyRecord]]) -> Iterator[MergedPaper[AnyRecord]]:
    if len(rivals) == 1:
        yield rivals[0]
        return
    # An article keeps its identity when a correction arrives under the same identifier.
    articles = [each for each in rivals if not Evidence(each.versions[0]).notice]
    texts = Counter(ascii(each.paper) for each in rivals)
    for each in rivals:
        text = ascii(each.paper)
        mark = digest((text if texts[text] == 1 else text + ascii(details_of(each.paper))).encode())
        is_owner = len(articles) == 1 and each is articles[0]
        yield each if is_owner else replace(each, identity=f"{each.identity}-{mark}")


def _text(content: Content) -> object:
    p = content.paper
    return p.title, p.abstract, p.doi, content.arxiv, p.year, p.authors, p.venue, p.url


def _content_order(content: Content) -> tuple[object, ...]:
    """Sorts those with an abstract first, so that they are paired before the vaguer ones."""
    p = content.paper
    rest = (p.authors, p.year or 0, p.date, p.venue, p.categories, p.doi, p.url, p.code, p.key)
    return not p.abstract, p.title, p.abstract, p.id, content.arxiv, rest, details_of(p)


def _distrust(content: Content) -> tuple[object, ...]:
    """Sorts the published version first, then the latest on arXiv, then the fullest."""
    item = Evidence(content)
    is_registered = item.is_published and bool(item.publisher_doi)
    rank = (bool(item.notice), not item.is_published, not is_registered)
    return *rank, -item.version, -item.length, _content_order(content)


def _identity(paper: Paper, arxiv: str) -> str:
    """Returns a name made from the paper alone, so that it stays as other papers arrive."""
    if arxiv:
        return "arxiv-" + arxiv.replace("/", "-")
    if paper.doi:
        return "doi-" + re.sub(r"[^a-z0-9.]+", "-", paper.doi.lower()).strip("-.")
    text = digest(folded(paper.title), folded(paper.abstract))
    letters = unicodedata.normalize("NFKD", paper.title).encode("ascii", "ignore").decode()
    slug = "-".join(re.findall(r"[a-z0-9]+", letters.lower()))
    if len(slug) > _SLUG_CHARACTERS:
        slug = slug[: _SLUG_CHARACTERS + 1].rpartition("-")[0]
    return f"{slug}-{text[:6]}" if slug else f"text-{text}"
