"""Exports that name each field of a record, in a database's own words or tags.

Ovid, CNKI, Cochrane, ProQuest, Embase and arXiv's mail differ in their labels and in little else,
so one reader finds the labels and `columns` tells what they stand for.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice, pairwise
from typing import Any

from kg.read import limits
from kg.read.columns import chosen_columns, match_columns
from kg.read.formats import unread
from kg.read.formats.leftovers import leftover
from kg.read.formats.text.marks import label_of
from kg.read.formats.text.signs import ends_sentence, section_of
from kg.read.pieces import Context, Fault, NumberedLines, Piece, UnreadableError

NAME = "labelled text"

_TAG = re.compile(r"([A-Z][A-Z0-9]{1,3}) {0,3}[-–—](?: |$)")  # "TI  - "
_BARE_TAG = re.compile(r"([A-Z][A-Z0-9]|%[A-Z0-9])(?:[ \t]|$)")  # "TI ", "%T "
_COLON = re.compile(
    r"[{【\[]?([^\W\d_a-z][^:：{}【】\[\]\t]{0,44}?|[a-z][\w.-]{1,30})"
    r"(?:[}\]]? ?[:：](?!//)|】[:：]?)\s*"
)
_OWN_LINE = re.compile(r"([^\W\d_][^\t]{0,59}?):?\s*$")  # above an indented value
_SEPARATOR = re.compile(
    r"<(?:RECORD )?\d+\.? ?>|(?i:record|document|result) #?\d+(?: of \d+)?\W*|[-=_*%\\]{4,}|\\\\"
)
_NUMBER = re.compile(r"\d{1,5}\.|\[\d{1,5}\]")
_AFTER_THE_ABSTRACT = re.compile(
    r"copyright|fund|full.?text|affil|address|keyword|subject|note|descriptor|index|term", re.I
)
# Tags that are too short to be taken for a column's name.
_TAGS = {
    tag: name
    for name, tags in {
        "title": "T1 %T", "abstract": "N2 %X", "authors": "FAU FA A1 %A", "year": "YR %D",
        "date": "DP Y1", "journal": "JT JF JN JO %J", "doi": "DO", "url": "UR US %U",
    }.items()
    for tag in tags.split()
}  # fmt: skip
_SAMPLE_RECORDS = 200
_EMPTY_LINE, _SEPARATED = 1, 2


@dataclass(slots=True)
class Entry:
    """One field of a record or, with no label, text that belongs to none."""

    line: int
    label: str
    text: str
    gap: int = 0  # what stands above it: nothing, an empty line or a separator


@dataclass(frozen=True, slots=True)
class Labelled:
    pattern: re.Pattern[str]
    label: str  # names the file in warnings

    def split(self, lines: NumberedLines, context: Context) -> Iterator[Piece | Fault]:
        return records(_entries(lines, self.pattern, context), context, self.label)


def recognise(head: str, context: Context, label: str) -> Labelled | None:
    """Returns a reader if the text is an export with labels, and not abstracts typed by hand."""
    if re.search(r"^\\\\\narXiv:\d", head, re.MULTILINE):
        return Labelled(_COLON, label)
    lines = head.split("\n", 1500)[:1500]
    for pattern in (_TAG, _OWN_LINE, _COLON, _BARE_TAG):
        if _is_export(list(_entries(enumerate(lines), pattern, context)), pattern, context):
            return Labelled(pattern, label)
    return None


def _is_export(entries: list[Entry], pattern: re.Pattern[str], context: Context) -> bool:
    counts = Counter(entry.label for entry in entries if entry.label)
    columns = _columns(counts, context)
    title, abstract = (columns.get(field, [""])[0] for field in ("title", "abstract"))

    def is_foreign(label: str) -> bool:
        """Returns false for what a person would type, which the reader of pasted text knows."""
        return pattern is not _COLON or not label_of(f"{label}:")[0]

    if title and abstract and pattern is not _OWN_LINE and is_foreign(title):
        return True
    # An export's labels stand in every record. What comes before a colon in a title does not.
    least = min(2, max(counts[title], counts[abstract]) or max(counts.values(), default=0))
    regular = {e.label for e in entries if counts[e.label] >= least and not _is_sentence(e.text)}
    foreign = sum(map(is_foreign, regular - {""}))
    if title:
        return foreign >= (2 if abstract else 3)
    if abstract and pattern is _COLON and counts[entries[0].label] < 2:
        return False  # its titles have no label
    is_labelled_throughout = counts.total() > 3 * (len(entries) - counts.total())
    return foreign >= 3 and is_labelled_throughout and any(len(e.text) > 120 for e in entries)


def has_a_field_a_row(rows: Iterable[list[str]], context: Context) -> bool:
    """Returns whether a table has its names down the first column, as Embase can export it."""
    rows = [cells for cells in rows if cells and re.fullmatch("[^:：]{,60}", cells[0])]
    columns = _columns([cells[0] for cells in rows], context)
    titles = [cells for cells in rows if cells[0] in columns.get("title", ())]
    if not titles or len(columns) < 2 or len(_columns(titles[0], context)) > 1:
        return False
    if sum(map(bool, titles[0])) > 2:
        raise UnreadableError("it has a paper in each column. Transpose it, to a paper in each row")
    return sum(map(bool, titles[0])) == 2


def row_entries(rows: Iterable[tuple[int, list[str]]]) -> Iterator[Entry]:
    """Yields the fields of such a table."""
    for (above, _), (number, cells) in pairwise(chain([(0, [""])], (r for r in rows if any(r[1])))):
        text = "; ".join(filter(None, cells[1:]))
        yield Entry(number, cells[0].strip(), text, _EMPTY_LINE if number > above + 1 else 0)


def records(entries: Iterator[Entry], context: Context, label: str) -> Iterator[Piece | Fault]:
    """Yields a piece for each record. Labels that name no title or abstract refuse the file."""
    top = list(islice(entries, 2000))
    names = list(dict.fromkeys(entry.label for entry in top if entry.label))
    columns = _columns(names, context)
    if not columns.keys() & {"title", "abstract"}:
        raise UnreadableError(
            f"it is a labelled export with labels that kg does not know ({', '.join(names[:20])}). "
            "Export it as RIS, or name them with --column title=LABEL --column abstract=LABEL"
        )
    key = columns.get("title", columns.get("abstract", []))[0]
    telling = {
        name for field in ("title", "abstract", "authors") for name in columns.get(field, ())
    }
    sample = [_renamed(_values(record, context)) for record in _grouped(top, key)]
    names = list(dict.fromkeys(chain(*sample)))
    context = unread.settled(names, sample[:_SAMPLE_RECORDS], context, label)
    for record in _grouped(chain(top, entries), key):
        labelled = [entry for entry in record if entry.label]
        is_record = any(entry.label in telling for entry in labelled)
        if is_record:
            raw, place = (
                json.dumps(_values(labelled, context), ensure_ascii=False),
                f"line {labelled[0].line}",
            )
            is_too_large = len(raw) > limits.RECORD_CHARACTERS
            yield (
                Fault(place, limits.TOO_LARGE) if is_too_large else Piece(NAME, raw, place, context)
            )
        # ProQuest repeats the title and the authors above their labels.
        rest = [e for e in record if not is_record or (not e.label and e.line > labelled[0].line)]
        if rest:
            yield from leftover("\n".join(f"{e.label}: {e.text}" for e in rest), rest[0].line)


def values_of(raw: str) -> dict[str, Any]:
    """Returns the values of a piece by their labels."""
    return _renamed(json.loads(raw))


def _renamed(values: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the values with each known tag's under its plain name too, the best tag winning."""
    return {_TAGS[tag]: values[tag] for tag in reversed(_TAGS) if tag in values} | dict(values)


def _columns(labels: Iterable[str], context: Context) -> dict[str, list[str]]:
    labels = list(dict.fromkeys(labels))
    plain = {_TAGS[tag]: tag for tag in labels if tag in _TAGS}
    columns = match_columns((*labels, *plain), chosen_columns(context))
    return {field: [plain.get(name, name) for name in names] for field, names in columns.items()}


def _is_sentence(text: str) -> bool:
    return len(re.findall(r"\b[a-z]{2,}\b", text[:300])) > 5


def _entries(lines: NumberedLines, pattern: re.Pattern[str], context: Context) -> Iterator[Entry]:
    entry, field, gap = Entry(0, "", ""), "", 0
    fields: dict[str, str] = {}  # of the labels so far
    for (number, line), (_, following) in pairwise(chain(_without_arxiv_marks(lines), [(0, "")])):
        text = line.strip()
        if not text or text.startswith("Link to the "):  # Ovid's, under each record
            gap = gap or _EMPTY_LINE
            continue
        if _SEPARATOR.fullmatch(line.rstrip()) or (gap and _NUMBER.fullmatch(line.rstrip())):
            gap = _SEPARATED
            continue
        match = pattern.match(line)
        if match and pattern is _OWN_LINE:
            match = match if following[:1].isspace() and following.strip() else None
        elif match and _goes_on(entry, field, match, gap, is_new=match[1] not in fields):
            match = None
        is_prose = field == "abstract" and (_is_sentence(text) or section_of(text))
        is_apart = gap and entry.label and entry.text and not (is_prose or line[0].isspace())
        if match or is_apart or gap == _SEPARATED:
            if entry.label or entry.text:
                yield entry
            label, text = (match[1].strip(), line[match.end() :].strip()) if match else ("", text)
            if label not in fields:
                fields[label] = next(iter(_columns([label], context)), "")
            entry, field = Entry(number, label, text, gap), fields[label]
        elif len(entry.text) <= limits.RECORD_CHARACTERS:
            entry.line = entry.line or number
            entry.text += f"\n{text}" if entry.text else text
        gap = 0
    if entry.label or entry.text:
        yield entry


def _goes_on(entry: Entry, field: str, match: re.Match[str], gap: int, is_new: bool) -> bool:
    """Returns whether a line that looks labelled is text of the entry, as "Results: ..." is."""
    label, rest = match[1], match.string[match.end() :]
    if field not in ("title", "abstract") or gap == _SEPARATED or match.re is _TAG or not is_new:
        return False
    above = entry.text.rpartition("\n")[2]
    is_wrapped = not gap and 40 < len(above) < 200 and not ends_sentence(above)
    if is_wrapped and label[0].islower() and not entry.label.islower():
        return True
    if _columns([label], {}) or _AFTER_THE_ABSTRACT.match(label):
        return False
    if field == "title":
        return match.re is _COLON and bool(rest) and not entry.text
    if len(label) <= 3 and label.isupper():
        return is_wrapped and _is_sentence(rest)
    is_prose = _is_sentence(f"{label} {rest}") or re.search("[,.] ", label)
    return bool(is_wrapped or section_of(match.string) or (is_prose and not gap))


def _without_arxiv_marks(lines: NumberedLines) -> NumberedLines:
    """Yields the lines with labels for the backslashes around an abstract in arXiv's mail."""
    previous = ""
    for number, line in lines:
        if link := re.match(r"\\\\ \( (\S+)", line):
            yield number, f"URL: {link[1]}"
        elif line.rstrip() == "\\\\" and previous.strip() and not _SEPARATOR.match(previous):
            yield number, "Abstract:"
        else:
            yield number, line
        previous = line


def _grouped(entries: Iterable[Entry], key: str) -> Iterator[list[Entry]]:
    """Yields the entries of each record. `key` is a label that a record has once."""
    record: list[Entry] = []
    key_at = None
    for entry in entries:
        cut = None
        if entry.gap == _SEPARATED or len(record) >= limits.ABSTRACT_CHARACTERS:
            cut = len(record)
        elif (
            entry.gap
            and len(record) > 2
            and record[0].gap < _SEPARATED
            and entry.label == record[0].label != record[-1].label
        ):
            cut = len(record)  # it begins as the last did, so either may lack the key
        elif key_at is not None and entry.label == key:
            cut = _start_of_next([*record, entry], key_at)
        if cut is not None:
            if cut:
                yield record[:cut]
            record, key_at = record[cut:], None
        key_at = len(record) if entry.label == key else key_at
        record.append(entry)
    if record:
        yield record


def _start_of_next(entries: list[Entry], key_at: int) -> int:
    """Returns where the second of two records begins: after an empty line, or as the first did."""
    later = range(key_at + 1, len(entries))
    gaps = [n for n in later if entries[n].gap]
    first = next(entry.label for entry in entries if entry.label)
    alike = [n for n in later if entries[n].label == first != entries[n - 1].label]
    return (gaps if len(gaps) == 1 else alike or gaps or later)[-1]


def _values(record: list[Entry], context: Context) -> dict[str, str]:
    """Returns each label's text. Authors and abstracts may have their label several times."""
    columns = _columns((entry.label for entry in record), context)
    texts: dict[str, list[str]] = {}
    for entry in record:
        text = entry.text
        if entry.label in columns.get("authors", ()):
            names = text.split("\n")
            has_a_name_a_line = not re.search(";| and ", text) and all(
                len(name) < 40 and name[-1:] != "," for name in names
            )
            text = "; ".join(names) if has_a_name_a_line else text
        if entry.label and text:
            texts.setdefault(entry.label, []).append(text.replace("\n", " "))
    joints = dict.fromkeys(columns.get("abstract", ()), " ") | dict.fromkeys(
        columns.get("authors", ()), "; "
    )
    return {
        label: joints[label].join(dict.fromkeys(each)) if label in joints else each[0]
        for label, each in texts.items()
    }
