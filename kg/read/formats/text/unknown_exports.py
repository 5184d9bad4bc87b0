"""Exports that no reader knows. Read as pasted text, each of their fields would become a paper."""

import re
from collections import Counter

from kg.read.columns import known_field
from kg.read.formats.text.marks import as_shown, label_of
from kg.read.pieces import UnreadableError

_FOR_PRINTING = {
    r"^Author information: ?\n\(1\)|\A\s*1[.:] .*\d{4}(?s:.{0,9000})\bPMID: \d": (
        "In PubMed, save the search again with the format PubMed"
    ),
    r"^\(https://www\.sciencedirect\.com/science/\S+\)$": (
        "In ScienceDirect, export the citations again as RIS or BibTeX"
    ),
    r"^SOURCE: Scopus$": "In Scopus, export the search again as CSV, RIS or BibTeX",
    r'^.{0,2000}," .*\.\n(?:Abstract: .*\n)?(?:.*\n)?URL: https?://ieeexplore\.': (
        "In IEEE Xplore, export the search again as CSV, RIS or BibTeX"
    ),
}
_YAML = re.compile(r"""^(?:- | +)(?:abstract: [>|"']|authors?:\n +- )""", re.MULTILINE)
# "[TI]", "TI=", "/TI", "TI.", MARC's "245", a patent's "(54)", AMiner's "#*" and SMART's ".T".
_TAG = re.compile(
    r"[^\w\s]?[A-Z][A-Z0-9]{1,2}(?:[^\w\s-]|(?= ))|(?:=?\d{3}|0\d|\(\d\d\))(?= )"
    r"|#[*@!%a-z]|\.[A-Z](?= |$)"
)
_LABEL_WITHOUT_COLON = re.compile(r"([A-Z][A-Za-z]+(?: [A-Za-z]+)?)(?: *$| +[-–—=] | {2})")


def refuse_by_mark(head: str) -> None:
    """Raises `UnreadableError` for a database's listing for print, and for YAML."""
    for mark, advice in _FOR_PRINTING.items():
        if re.search(mark, head, re.MULTILINE):
            raise UnreadableError(f"it is a listing for print. {advice}")
    if _YAML.search(head):
        raise UnreadableError("it is YAML. Save the papers as JSON, or export them as CSL JSON")


def refuse_by_shape(lines: list[str]) -> None:
    """Raises `UnreadableError` if the lines begin with tags or labels that pasted text lacks."""
    starts = [line for _, line in as_shown(enumerate(lines)) if line[:1].strip()]
    known = Counter(label_of(line)[0] for line in starts)
    others = [line for line in starts if not label_of(line)[0]]

    tags = [tag for line in others if (tag := _TAG.match(line))]
    names = list(dict.fromkeys(tag[0] for tag in tags))
    # A numbered list of papers has no item as short as a year or a name.
    has_short_value = any(len(tag.string[tag.end() :].strip()) < 10 for tag in tags)
    if len(names) > 2 and len(tags) > 0.5 * len(starts) and has_short_value:
        raise UnreadableError(
            f"it is a tagged export with tags that kg does not know ({' '.join(names[:20])}). "
            "Export it as RIS, BibTeX or CSV"
        )

    # An export's labels stand in most records, and a heading such as "Journal" does not.
    labels = Counter(label[1] for line in others if (label := _LABEL_WITHOUT_COLON.match(line)))
    fields = {name: known_field(name) for name, n in labels.items() if n > known["abstract"] / 2}
    unread = [label for label, field in fields.items() if field in ("authors", "year", "venue")]
    if unread and {*known, *fields.values()} >= {"title", "authors", "abstract"}:
        raise UnreadableError(
            f"it is a labelled export, and some labels have no colon ({', '.join(unread[:20])}). "
            'Export it as RIS, or write each field as "Label: value"'
        )
