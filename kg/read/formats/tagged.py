"""Formats with a tag at the start of each field: RIS, PubMed, Web of Science, EndNote, RefWorks.

They share one reader, as they differ in little but their tags. A missing end tag, on which
the libraries for these formats lose a record, costs nothing here.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from kg.read.authors import given_first
from kg.read.details.bylines import authorship
from kg.read.details.named import add_details
from kg.read.formats.leftovers import OTHER_FORMAT, leftover
from kg.read.identifiers import find_doi
from kg.read.pieces import Context, Fault, Fields, Lines, NumberedLines, Piece
from kg.records import Authorship

_TITLES = frozenset(("TI", "T1", "T"))
_ABSTRACTS = frozenset(("AB", "N2", "X"))


class _Tags(dict[str, list[list[str]]]):
    """For each tag, the lines of each of its occurrences."""

    def __init__(self) -> None:
        self.in_order: list[tuple[str, list[str]]] = []

    def values_of(self, *tags: str) -> list[str]:
        """Returns the values of the first tag that has any."""
        for tag in tags:
            if values := [text for lines in self.get(tag, ()) if (text := " ".join(lines).strip())]:
                return values
        return []

    def authors(self, *tags: str) -> list[str]:
        """Returns the names under all the tags in the record's order, less those given twice."""
        names, tag_of = [], dict[str, str]()
        for tag, lines in self.in_order:
            if tag in tags:
                family, _, given = (name := " ".join(lines).strip()).partition(",")
                if tag_of.setdefault(f"{family} {given.strip()[:1]}".casefold(), tag) == tag:
                    names.append(name if tag == "CN" else given_first(name))
        return names

    def first(self, *tags: str) -> str:
        return next(iter(self.values_of(*tags)), "")

    def joined(self, *tags: str) -> str:
        return " ".join(dict.fromkeys(self.values_of(*tags)))

    def lines_of(self, *tags: str) -> list[str]:
        return next(([line for each in self[t] for line in each] for t in tags if t in self), [])


def _ris(tags: _Tags) -> Fields:
    fields = Fields(
        id=tags.first("ID", "AN"),
        key=tags.first("ID") if not tags.first("ID").isdigit() else "",
        title=tags.first("TI", "T1", "CT"),
        abstract=tags.joined("AB", "N2"),
        authors=tags.authors("AU", "A1"),
        year=tags.first("PY", "Y1"),
        date=tags.first("DA"),
        venue=tags.first("T2", "JF", "JO", "BT", "JA", "J2", "C3"),
        # EBSCO has it in L3, and some publishers in M3.
        doi=next(
            (doi for tag in ("DO", "DI", "L3", "M3") if (doi := find_doi(tags.first(tag)))), ""
        ),
        url=tags.first("UR"),
        notes="\n".join(tags.lines_of("N1")),
    )
    # Web of Science runs its addresses together, tags and all.
    addresses = re.findall(
        r"(?:^|AD  - )(.+?)(?=[A-Z][A-Z\d]  - |$)", ";".join(tags.values_of("AD"))
    )
    return _with_lists(fields, tags.lines_of("KW"), addresses, references=tags.values_of("CR"))


def _pubmed(tags: _Tags) -> Fields:
    pmid = tags.first("PMID")
    dois = (v for v in tags.values_of("LID") + tags.values_of("AID") if v.endswith("[doi]"))
    fields = Fields(
        id=pmid and f"PMID:{pmid}",
        title=tags.first("TI", "BTI"),
        abstract=tags.joined("AB", "OAB"),
        authors=tags.authors("FAU" if "FAU" in tags else "AU", "CN"),
        date=tags.first("DP"),
        venue=tags.first("JT", "TA") or (tags.first("BTI") if "TI" in tags else ""),
        doi=next(dois, ""),
        url=pmid and f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/",
    )
    author = ""  # an identifier or an address follows its author's name
    for tag, lines in tags.in_order:
        text = " ".join(lines).strip()
        if tag in ("FAU" if "FAU" in tags else "AU", "CN", "FIR", "FED"):
            author = given_first(text) if tag.endswith("AU") else ""
            fields.authorships.append(authorship(author))
        elif author and tag in ("AUID", "AD"):
            last = fields.authorships[-1]
            more = authorship(author, [text]) if tag == "AUID" else authorship(author, (), [text])
            ids, places = last.ids + more.ids, last.organizations + more.organizations
            fields.authorships[-1] = Authorship(author, ids, places)
    headings = [text.partition("/")[0].lstrip("*") for text in tags.values_of("MH")]
    return _with_lists(fields, tags.values_of("OT") + headings, tags.values_of("AD")[: not author])


def _web_of_science(tags: _Tags) -> Fields:
    fields = Fields(
        id=tags.first("UT"),
        title=tags.first("TI"),
        abstract=tags.joined("AB"),
        authors=[given_first(name) for name in tags.lines_of("AF", "AU")] + tags.lines_of("CA"),
        year=tags.first("PY"),
        month=tags.first("PD"),
        date=tags.first("EA"),
        venue=tags.first("SO"),
        categories=tags.first("WC").split(";"),
        doi=tags.first("DI"),
    )
    values = {tag: tags.first(tag) for tag in tags}
    return add_details(
        fields, values | {tag: "\n".join(tags.lines_of(tag)) for tag in ("C1", "CR")}
    )


def _endnote(tags: _Tags) -> Fields:
    fields = Fields(
        key=tags.first("F"),
        title=tags.first("T"),
        abstract=tags.joined("X"),
        authors=[given_first(name) for name in tags.values_of("A")],
        year=tags.first("D"),
        date=tags.first("8"),
        venue=tags.first("J", "B"),
        doi=tags.first("R"),
        url=tags.first("U"),
    )
    return _with_lists(fields, tags.lines_of("K"), tags.lines_of("+"))


def _refworks(tags: _Tags) -> Fields:
    # CNKI and Wanfang put all authors on one line.
    names = (name for line in tags.values_of("A1") for name in re.split("[;；]", line))
    fields = Fields(
        title=tags.first("T1"),
        abstract=tags.joined("AB"),
        authors=[given_first(name) for name in names],
        year=tags.first("YR"),
        date=tags.first("FD"),
        venue=tags.first("JF", "JO", "T2"),
        doi=tags.first("DO"),
        url=tags.first("LK", "UL"),
    )
    return _with_lists(fields, tags.values_of("K1"), tags.values_of("AD"))


def _with_lists(fields: Fields, keywords: list[str], addresses: list[str], **more: Any) -> Fields:
    keywords = list(filter(None, keywords))  # one alone may be a list with commas
    lists = {"keywords": keywords[0] if len(keywords) == 1 else keywords, "affiliations": addresses}
    return add_details(fields, lists | more)


class _Block(Lines):
    """Lines that stand together, or a record made of such blocks, with the tags among them."""

    def __init__(self) -> None:
        super().__init__()
        self.tags: set[str] = set()
        self.first_tag = self.last_tag = ""

    @property
    def has_text(self) -> bool:
        return not (self.tags.isdisjoint(_TITLES) and self.tags.isdisjoint(_ABSTRACTS))

    def join(self, other: "_Block") -> None:
        self.extend(other)
        self.tags |= other.tags
        self.last_tag = other.last_tag


@dataclass(frozen=True, slots=True)
class Tagged:
    name: str
    tag: re.Pattern[str]
    opening: str  # the tag that every record has once, most often first
    opener: str  # a pattern for its line, which no other format has
    closing: str
    fields: Callable[[_Tags], Fields]
    about_the_file: tuple[str, ...] = ()

    def start_in(self, head: str) -> int | None:
        """Returns the number of the first line with the opening tag, if another tag is near it."""
        lines = head.split("\n", 200)[:200]
        tags = [self._tag_of(line) for line in lines]
        if self.opening not in tags:  # a long search strategy may stand above the records
            opener = re.search(f"\n(?:{self.opener})", head)
            return head.count("\n", 0, opener.end()) if opener else None
        start = tags.index(self.opening)
        return start if any(tags[start + 1 : start + 4]) else None

    def split(self, lines: NumberedLines, context: Context) -> Iterator[Piece | Fault]:
        record, untagged = _Block(), Lines()
        for block in self._blocks(lines):
            if not block.tags:
                untagged.extend(block)
            elif record and not self._opens_another(record, block):
                yield from self._settle(record, untagged, goes_on=True)
                record.join(block)
                untagged = Lines()
            else:
                yield from self._finish(record, untagged, context)
                record, untagged = block, Lines()
        yield from self._finish(record, untagged, context)

    def parse(self, raw: str, context: Context) -> Fields:
        tags = _Tags()
        lines: list[str] = []
        for line in raw.split("\n"):
            if match := self.tag.match(line):
                lines = [line[match.end() :].strip()]
                tags.setdefault(match[1].upper(), []).append(lines)
                tags.in_order.append((match[1].upper(), lines))
            else:
                lines.append(line.strip())
        return self.fields(tags)

    def _blocks(self, lines: NumberedLines) -> Iterator[_Block]:
        """Yields runs of lines that cannot span two records. Empty lines and end tags end them."""
        block, has_ended, opens_first = _Block(), False, False
        for number, line in lines:
            tag = self._tag_of(line)
            if tag in self.about_the_file:
                continue
            if line.strip():
                # Where records begin with the opening tag, what precedes it trails another.
                is_trailing = opens_first and not block.has_text
                opens = tag == self.opening and (tag in block.tags or is_trailing)
                if block and (has_ended or opens or (tag and not block.tags)):
                    yield block
                    block = _Block()
                if tag:
                    block.first_tag, block.last_tag = block.first_tag or tag, tag
                    block.tags.add(tag)
                if tag == self.opening:
                    opens_first = block.first_tag == tag
            has_ended = not line.strip() or tag == self.closing != ""
            block.add(number, line)
        yield block

    def _opens_another(self, record: _Block, block: _Block) -> bool:
        if self.opening in record.tags & block.tags:
            return True
        if self.closing not in record.tags:
            return len(block.tags) > 1 and bool(record.tags & block.tags & _TITLES)
        # Ovid writes a tag or two after the end tag.
        is_trailing = record.first_tag == self.opening or record.text[-1:] != "\n"
        return block.has_text or self.opening in block.tags or not is_trailing

    def _settle(self, record: _Block, untagged: Lines, goes_on: bool) -> Iterator[Fault]:
        """Adds untagged lines to the record's last field, or else reports them as left over."""
        if not untagged:
            return
        in_abstract = record.last_tag in _ABSTRACTS and not OTHER_FORMAT.search(untagged.text)
        if self.closing not in record.tags and (goes_on or in_abstract):
            record.extend(untagged)
        else:
            yield from leftover(untagged.text, untagged.first)

    def _finish(self, record: _Block, untagged: Lines, context: Context) -> Iterator[Piece | Fault]:
        faults = list(self._settle(record, untagged, goes_on=False))
        if record.tags - {self.closing}:
            yield record.piece(self.name, context)
        yield from faults

    def _tag_of(self, line: str) -> str:
        match = self.tag.match(line)
        return match[1].upper() if match else ""


# A word processor may have turned the hyphen into a dash.
_RIS_TAG = re.compile(
    r"\s{0,4}([A-Z][A-Z0-9]|[A-Za-z][a-z0-9](?=\s\s))\s{1,3}[-–—](?:\s|$|(?<=\s\s-))"
)
_PUBMED_TAG = re.compile(r"(?=.{4}[-–—](?:\s|$))([A-Z]{2,4}|[a-z]{2,4})\s*[-–—]")
_WOS_TAG = re.compile(r"([A-Z][A-Z0-9])(?: (?! ?- )|$)")
_ENDNOTE_TAG = re.compile(r"%([0-9A-Z@!+#$&(*=?\[~^])(?: |$)")
_KINDS = "(?:Journal|Book|Conference|Thesis|Dissertation|Report|Generic|Web|Electronic|Patent)"

RIS = Tagged("RIS", _RIS_TAG, "TY", r"TY  - [A-Z]", "ER", _ris)
FORMATS = (
    RIS,
    Tagged("PubMed", _PUBMED_TAG, "PMID", r"PMID- \d", "", _pubmed),
    Tagged(
        "Web of Science",
        _WOS_TAG,
        "PT",
        "FN (?:Clarivate|Thomson|ISI)|PT [BCJPS]$",
        "ER",
        _web_of_science,
        ("FN", "VR", "EF"),
    ),
    Tagged("EndNote", _ENDNOTE_TAG, "0", f"%0 {_KINDS}", "", _endnote),
    Tagged("RefWorks", _WOS_TAG, "RT", f"RT {_KINDS}", "", _refworks),
)
