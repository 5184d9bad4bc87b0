"""BibTeX and BibLaTeX.

A file is cut wherever an entry begins, and not by counting braces, so it streams and an unclosed
brace costs one entry. bibtexparser needs the whole file and does not join values with "#".
"""

import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from kg.read import limits
from kg.read.authors import given_first, split_authors
from kg.read.details.named import add_details
from kg.read.formats.leftovers import leftover
from kg.read.pieces import Context, Fault, Fields, Lines, NumberedLines, Piece, UnreadableError

NAME = "BibTeX"
OPENER = r"@[A-Za-z]++\{[^,={}]{0,300}+,"

_START = re.compile(r"(?:^|(?<=\})),?[ \t]*+(?=@ ?[A-Za-z]+\s*+(?:[{(]|$))", re.MULTILINE)
_SURE_START = re.compile(
    r"^[ \t]*+@ ?[A-Za-z]++\s*+[{(]\s*+(?:[^,={}\n]{0,300}+,|[\w-]++\s*+=)", re.MULTILINE
)
_OPENING = re.compile(r"@ ?([A-Za-z]+)\s*[{(]")
_KEY = re.compile(r"([^,=\n]*+)\s*+(?:,|\Z)|\s*+([^,=\s]++)\s*+(?:,|(?=[\w-]+\s*=))")
_BETWEEN = re.compile(r"(?:[\s,]++|%[^\n]*+)*+")
_FIELD = re.compile(r"""([^\s=,{}"][^=,{}"\n]{0,80}?)\s*+=\s*+""")
_BARE = re.compile(r"[^,#{}\n]*+")
_JOIN = re.compile(r"\s*+#\s*+")
_DELIMITERS = re.compile(r'\\.|[{}"]', re.DOTALL)
_EVERY_BRACE = re.compile(r'\\"|[{}"]')
_AND = re.compile(r"[{}]|(?<=\s)and(?=\s)", re.IGNORECASE)
_ASSIGNMENT = re.compile(r'\w\s*=\s*[{"]')
_CROSSREF = re.compile(r'crossref\s*=\s*[{"]\s*([^{}"\s]+)', re.IGNORECASE)
_VOLUME = re.compile(r"@ ?(?:mv)?(?:proceedings|book|collection|periodical|reference)\b", re.I)
_MACRO, _INHERITED = "string:", "crossref:"
_LISTS = ("cited-references", "references")  # whose DOIs have LaTeX's escapes
_MOST_WAITING = 100_000  # entries held back while one waits for the volume that it refers to


def start_in(head: str) -> int | None:
    """Returns the number of the line that opens the first entry."""
    entry = _SURE_START.search(head)
    return head.count("\n", 0, entry.start()) if entry else None


def split(lines: NumberedLines, context: Context) -> Iterator[Piece | Fault]:
    """Yields the entries in order, each with what it inherits from the entry in its `crossref`."""
    volumes: dict[str, dict[str, str]] = {}
    wanted: set[str] = set()
    waiting: deque[tuple[Piece | Fault, str]] = deque()

    def released(most: int) -> Iterator[Piece | Fault]:
        while waiting and (not waiting[0][1] or waiting[0][1] in volumes or len(waiting) > most):
            entry, parent = waiting.popleft()
            if isinstance(entry, Piece) and parent in volumes:
                entry.context = {**entry.context, **volumes[parent]}
            yield entry

    for entry in _entries(lines, context):
        parent = ""
        if isinstance(entry, Piece):
            if crossref := _CROSSREF.search(entry.raw):
                wanted.add(parent := crossref[1].lower())
            if (key := _key(entry.raw)[0].lower()) in wanted or (key and _VOLUME.match(entry.raw)):
                volumes[key] = _inheritable(entry)
        waiting.append((entry, parent))
        yield from released(_MOST_WAITING)
    yield from released(0)


def _inheritable(volume: Piece) -> dict[str, str]:
    with suppress(UnreadableError):  # the volume is reported when it is parsed
        values = _fields(volume.raw, _key(volume.raw)[1], volume.context)
        names = ("year", "month", "date", "author", "journal", "journaltitle", "booktitle")
        values = {"booktitle": values.get("title", "")} | values
        return {_INHERITED + name: values[name] for name in names if values.get(name)}
    return {}


def _key(raw: str) -> tuple[str, int]:
    """Returns the entry's citation key, and where its fields begin."""
    at = opening.end() if (opening := _OPENING.match(raw)) else 0
    key = _KEY.match(raw, at)
    return ((key[1] or key[2] or "").strip(), key.end()) if key else ("", at)


def _entries(lines: NumberedLines, context: Context) -> Iterator[Piece | Fault]:
    macros: dict[str, str] = {}
    for block in _blocks(lines, context):
        if isinstance(block, Fault):
            yield block
            continue
        opening = _OPENING.match(block.raw)
        kind = opening[1].lower() if opening else "comment"
        if opening and kind == "string":
            try:
                defined = _fields(block.raw, opening.end(), macros)
            except UnreadableError as error:
                yield Fault(block.place, f"in this @string, {error}")
            else:
                macros |= {_MACRO + name: text for name, text in defined.items()}
        elif kind not in ("comment", "preamble"):
            words = re.findall(r"[=#]\s*([^\s,#{}\")]+)", block.raw) if macros else []
            used = {name: macros[name] for w in words if (name := _MACRO + w.lower()) in macros}
            yield Piece(NAME, block.raw, block.place, {**context, **used})


def parse(raw: str, context: Context) -> Fields:
    name, at = _key(raw)
    values = _fields(raw, at, context)
    inherited = {k.removeprefix(_INHERITED): v for k, v in context.items() if _INHERITED in k}

    def first(*names: str, among: Context = values) -> str:
        return next((among[name] for name in names if among.get(name, "").strip()), "")

    dated = values if first("year", "date") else inherited | values
    venues = ("journal", "journaltitle", "booktitle", "eventtitle")
    is_arxiv = first("archiveprefix", "eprinttype").lower() in ("", "arxiv")
    fields = Fields(
        id=name,
        key=name,
        title=": ".join(filter(None, (first("title"), first("subtitle")))),
        abstract=first("abstract", "abstractnote", "summary"),
        authors=_authors(first("author", "authors") or first("author", among=inherited)),
        year=_verbatim(first("year", among=dated)),
        month=_verbatim(first("month", among=dated)),
        date=_verbatim(first("date", among=dated)),
        venue=first(*venues) or first(*venues, among=inherited),
        categories=_verbatim(first("primaryclass", "eprintclass")).split(),
        doi=_verbatim(first("doi")),
        url=_verbatim(first("url")),
        code=[_verbatim(first("code", "software"))],
        arxiv=_verbatim(first("eprint", "arxiv", "arxivid") if is_arxiv else ""),
        notes="\n".join(values.get(name, "") for name in ("note", "annote", "annotation")),
        is_bibtex=True,
    )
    listed = {name: _verbatim(values[name]) for name in _LISTS if name in values}
    return add_details(fields, values | listed)


def _blocks(lines: NumberedLines, context: Context) -> Iterator[Piece | Fault]:
    block = Lines()
    for number, line in lines:
        starts = "@" in line and not line.lstrip().startswith("%")
        rest, *entries = _START.split(line) if starts else [line]
        block.add(number, rest)
        for entry in entries:
            yield from _with_leftover(block, context)
            block = Lines()
            block.add(number, entry)
        if len(line) > limits.RECORD_CHARACTERS and len(entries) > 1:
            yield Fault(f"line {number}", f"{limits.TOO_LARGE}; put each entry on its own line")
    yield from _with_leftover(block, context)


def _with_leftover(block: Lines, context: Context) -> Iterator[Piece | Fault]:
    """Yields the block, and a fault if papers may stand between its entry's end and the next."""
    yield (piece := block.piece(NAME, context))
    raw = piece.raw if isinstance(piece, Piece) else ""
    opening = _OPENING.match(raw)
    if opening and (opening[0][-1] == "(" or (raw[-1] == "}" and "\n{" not in raw)):
        return
    end = _part(_DELIMITERS, raw, opening.end() - 1, {})[1] if opening else 0
    rest = raw[end:].lstrip()
    if not (opening and _ASSIGNMENT.search(rest.partition("<")[0])):  # else the entry is broken
        yield from leftover(rest, block.first + raw.count("\n", 0, len(raw) - len(rest)))


def _fields(raw: str, at: int, macros: Context) -> dict[str, str]:
    """Returns the fields from `at` on. BibTeX counts an escaped brace, but not all exporters."""
    try:
        return _fields_by(_DELIMITERS, raw, at, macros)
    except UnreadableError:
        return _fields_by(_EVERY_BRACE, raw, at, macros)


def _fields_by(delimiters: re.Pattern[str], raw: str, at: int, macros: Context) -> dict[str, str]:
    values: dict[str, str] = {}
    name, room = "", limits.RECORD_CHARACTERS
    while True:
        at = between.end() if (between := _BETWEEN.match(raw, at)) else at
        if raw.startswith(("}", ")"), at) and not _FIELD.match(
            raw[at + 1 : at + 200].lstrip(",\n")
        ):
            return values
        if not (field := _FIELD.match(raw, at)):
            where = f"in or after the field '{name}'" if name else "before its first field"
            raise UnreadableError(f"a brace, a quote or an = is missing or extra {where}")
        name, at, parts = field[1].lower(), field.end(), []
        while True:
            part, at = _part(delimiters, raw, at, macros)
            parts.append(part)
            if (room := room - len(part)) < 0:
                raise UnreadableError(limits.TOO_LARGE)
            if not (join := _JOIN.match(raw, at)):
                break
            at = join.end()
        values[name] = values.get(name) or "".join(parts)


def _part(delimiters: re.Pattern[str], raw: str, at: int, macros: Context) -> tuple[str, int]:
    """Returns one part of a value, and where it ends. An unclosed one runs to the end."""
    if not raw.startswith(("{", '"'), at):
        word = bare[0] if (bare := _BARE.match(raw, at)) else ""
        word = word.rstrip().removesuffix(")") if "(" not in word else word
        return macros.get(_MACRO + word.strip().lower(), word.strip()), at + len(word)
    closing, depth = "}" if raw[at] == "{" else '"', 0
    for mark in delimiters.finditer(raw, at + 1):
        if mark[0] == closing and depth == 0:
            return raw[at + 1 : mark.start()], mark.end()
        depth += (mark[0] == "{") - (mark[0] == "}")
    return "", len(raw)


def _verbatim(value: str) -> str:
    return re.sub(r"\\url\b|\\(?=[_%&#~$])|[{}]", "", value).strip()


def _authors(value: str) -> list[str]:
    """Returns the names. Braces protect "and" and commas, as in {Barnes and Noble, Inc.}."""
    names, start, depth = [], 0, 0
    for mark in _AND.finditer(value):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if depth == 0 and mark[0] not in "{}":
            names.append(value[start : mark.start()].strip())
            start = mark.end()
    if not names and "{" not in value and "=" not in value:
        return split_authors(value)
    names.append(value[start:].strip())
    return list(map(_name, names))


def _name(name: str) -> str:
    """Returns a name with the given name first, also from BibLaTeX's "family=Vale, given=Ona"."""
    parts = dict(re.findall(r'([a-z-]+)\s*=\s*((?:\{[^{}]*\}|\\.|[^,"])+)', name))
    if "family" in parts:
        parts.setdefault("given", parts.get("given-i", ""))
        ordered = (parts.get(part, "").strip() for part in ("given", "prefix", "family", "suffix"))
        return " ".join(filter(None, ordered))
    return name if re.fullmatch(r"\{[^{}]*\}", name) else given_first(name)
