"""Reading `corrections.toml`. A mistake in it is an error that names its line."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from kg.errors import KgError
from kg.read.decoding import decoded
from kg.records import ENTITY_TYPES, RELATION_TYPES, ROLES

LARGEST_FILE = 10_000_000  # bytes
CORRECTED = "a [[{}]] in corrections.toml"  # the reason for what a rule did

# The keys of each kind of rule, in the order in which the kinds apply. A star marks a needed key.
KINDS = {
    "part_papers": ("*papers",),
    "join_papers": ("*papers",),
    "thesaurus": ("*use",),
    "drop_concept": ("*name",),
    "concept": ("*name", "type", "synonyms", "broader"),
    "add": ("*name", "*papers", "*type", "role"),
    "split": ("*name", "papers", "label"),
    "rename": ("*name", "*label", "papers"),
    "merge": ("*name", "*into", "papers", "into_paper"),
    "retype": ("*name", "*type", "papers"),
    "role": ("*name", "*papers", "*role"),
    "drop_relation": ("*head", "*type", "*tail", "papers"),
    "drop": ("*name", "papers"),
    "identify": ("*name", "*iri", "papers"),
    "topic": ("*label", "name", "words"),
}
_SEVERAL_NAMES = ("split", "merge", "retype", "role", "drop", "drop_concept", "topic")
_LISTS = ("papers", "synonyms", "broader", "iri", "words")
_OTHER_NUMBER = {"names": "name", "paper": "papers", "synonym": "synonyms", "word": "words"}
_IRI = re.compile(r"(?:[a-z][a-z\d+.-]*://|urn:).+", re.IGNORECASE)
_PLACE = re.compile(r"\s*\(at (?:line (\d+), column \d+|end of document)\)")
_HEADER = re.compile(r"""\s*\[\[?\s*["']?([^\]"'\s]+)""")
_MISNAMED = re.compile(r"corrections?\.(?:toml(?:\.txt|\.rtf|\.toml)?|tml)", re.IGNORECASE)
_TYPOGRAPHY = re.compile(
    r"""\#.* | "(?:[^"\\\n]|\\.)*+" | '[^'\n]*+'
      | ["“”„«'‘’] (?P<curly>[^"“”„«»\n]{0,500}?) ["“”»'‘’] (?=\s*(?:[,\]\#]|$))
      | (?P<space>[\xa0\u2000-\u200b\u202f\u3000\ufeff])""",
    re.VERBOSE | re.MULTILINE,
)
_HINTS = {
    "Invalid statement": "Start a comment with #.",
    "Expected '=' after": 'Write a key and its value as name = "LoRA", and start a comment with #.',
    "Expected newline": 'Put each key on its own line, and several names in a list: ["a", "b"].',
    "Unclosed array": "Put commas between the names of a list, and end it with ].",
    "Illegal character": "Close the quotes on the same line.",
    "Invalid value": 'Put text in quotes, as in name = "LoRA".',
    "Cannot overwrite": "Start each rule with its own line in double brackets, such as [[merge]].",
    "Cannot declare": "Write a rule's kind in double brackets, such as [[merge]].",
    "Unescaped": "Write a backslash twice, or put the text in single quotes.",
}


@dataclass(frozen=True, slots=True)
class Rule:
    """One table of the file. The keys that its kind lacks are empty."""

    kind: str
    place: str  # the file and line, for messages
    name: tuple[str, ...] = ()
    papers: tuple[str, ...] = ()
    label: str = ""
    into: str = ""
    into_paper: str = ""
    type: str = ""
    role: str = ""
    head: str = ""
    tail: str = ""
    use: str = ""
    synonyms: tuple[str, ...] = ()
    broader: tuple[str, ...] | None = None  # None leaves the parents as they are
    iri: tuple[str, ...] = ()
    words: tuple[str, ...] = ()


Corrections = tuple[Rule, ...]


def load_corrections(path: Path) -> Corrections:
    """Returns the rules in the order in which they apply. A missing file has none."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except FileNotFoundError:
        _refuse_a_misnamed_file(path)
        return ()
    if len(data) > LARGEST_FILE:
        raise KgError(f"{path} is larger than {LARGEST_FILE // 10**6} MB. Is it the right file?")
    if data.startswith((b"{\\rtf", b"PK\x03\x04")):
        raise KgError(f"{path} was saved as formatted text. Save it as plain text.")
    return parse_corrections(decoded(data), str(path))


def _refuse_a_misnamed_file(path: Path) -> None:
    """Refuses a file to which an editor added a suffix, which file managers hide."""
    for other in sorted(path.parent.glob("[Cc]orrection*")):
        if _MISNAMED.fullmatch(other.name) and other.is_file():
            raise KgError(f"{other} would not be read. Rename it to {path.name}, or move it away.")


def _as_typed(text: str) -> str:
    """Undoes what editors and web pages do to TOML, outside the text in straight quotes."""

    def plain(found: re.Match[str]) -> str:
        if found["curly"] is not None:
            return _quoted(found["curly"])
        return " " if found["space"] else found[0]

    return _TYPOGRAPHY.sub(plain, re.sub(r"\r\n?", "\n", text))


def parse_corrections(text: str, file: str = "corrections.toml") -> Corrections:
    text = _as_typed(text)
    lines = _Lines(text, file)
    try:
        document = tomllib.loads(text, parse_float=str)  # an arXiv id looks like a number
    except tomllib.TOMLDecodeError as error:
        found = _PLACE.search(str(error))
        line = int(found[1]) if found and found[1] else len(text.rstrip().split("\n"))
        hint = next((hint for start, hint in _HINTS.items() if str(error).startswith(start)), "")
        raise KgError(
            f"{file}, line {line}: {_PLACE.sub('', str(error))}. {hint}".strip()
        ) from None
    except RecursionError:
        raise KgError(f"{file}: its brackets are nested too deeply to be rules.") from None
    rules = []
    for kind, tables in document.items():
        if kind not in KINDS:
            raise KgError(
                f'{lines.place(kind)}: "{kind}" is no kind of rule. {_advice(kind, KINDS)}'
            )
        tables = tables if isinstance(tables, list) else [tables]
        if not all(isinstance(table, dict) for table in tables):
            raise KgError(f"{lines.place(kind)}: start a rule with the line [[{kind}]].")
        rules += [_rule(kind, number, table, lines) for number, table in enumerate(tables)]
    return tuple(sorted(rules, key=lambda rule: list(KINDS).index(rule.kind)))


def rule_text(kind: str, **values: str | Iterable[str]) -> str:
    """Returns a rule as lines to paste into the file. Empty values are left out."""
    lines = [f"[[{kind}]]"]
    for key, value in values.items():
        items = _quoted(value) if isinstance(value, str) else f"[{', '.join(map(_quoted, value))}]"
        if items not in ('""', "[]"):
            lines.append(f"{key} = {items}")
    return "\n".join(lines)


def _quoted(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    return '"' + "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in escaped) + '"'


class _Lines:
    """Finds where a rule stands, which tomllib does not tell."""

    def __init__(self, text: str, file: str) -> None:
        self._lines, self._file = text.split("\n"), file
        self._headers: dict[str, list[int]] = {}
        for number, line in enumerate(self._lines):
            if found := _HEADER.match(line):
                self._headers.setdefault(found[1], []).append(number)

    def place(self, kind: str, number: int = 0, key: str = "") -> str:
        headers = self._headers.get(kind, [])
        line = headers[number] if number < len(headers) else self._of_key(kind, 0)
        return f"{self._file}, line {(self._of_key(key, line) if key else line) + 1}"

    def _of_key(self, key: str, start: int) -> int:
        pattern = re.compile(rf"""[\s\[]*["']?{re.escape(key)}["']?\s*[=.]""")
        return next(
            (n for n in range(start, len(self._lines)) if pattern.match(self._lines[n])), start
        )


def _rule(kind: str, number: int, table: Mapping[str, Any], lines: _Lines) -> Rule:
    keys = [key.lstrip("*") for key in KINDS[kind]]
    values: dict[str, Any] = {}
    for written, value in table.items():
        key = _OTHER_NUMBER.get(written, written)
        try:
            if key not in keys:
                raise ValueError(f'[[{kind}]] has no key "{written}". {_advice(key, keys)}')
            if key in values:
                known = ", ".join(keys)
                raise ValueError(f'"{key}" is given twice in this rule. Its keys are {known}.')
            values[key] = _value(kind, key, value)
        except ValueError as error:
            raise KgError(f"{lines.place(kind, number, written)}: {error}") from None
    place = lines.place(kind, number)
    for key in KINDS[kind]:
        if key.startswith("*") and key[1:] not in values:
            raise KgError(f'{place}: this [[{kind}]] needs a line {key[1:]} = "…".')
    if kind == "part_papers" and len(values["papers"]) < 2:
        raise KgError(f'{place}: this [[{kind}]] needs two or more names, as papers = ["a", "b"].')
    if kind == "topic" and not values.keys() & {"name", "words"}:
        raise KgError(f'{place}: this [[{kind}]] needs names = ["…"], words = ["…"], or both.')
    return Rule(kind, place, **values)


def _value(kind: str, key: str, value: object) -> str | tuple[str, ...]:
    several = key in _LISTS or (key == "name" and kind in _SEVERAL_NAMES)
    items: list[Any] = value if several and isinstance(value, list) else [value]
    items = [str(item) if type(item) is int else item for item in items]
    if not all(isinstance(item, str) for item in items):
        raise ValueError(f"{key} must be text in quotes{', or a list of such' if several else ''}.")
    texts = tuple(" ".join(item.split()) for item in items)
    if (not texts and key != "broader") or not all(texts):
        raise ValueError(f"{key} is empty.")
    if key == "iri":
        return tuple(map(_iri, texts))
    if key == "name" or key in _LISTS:
        return texts
    relations = (*RELATION_TYPES, "variantOf")
    choices = {"role": ROLES, "type": relations if kind == "drop_relation" else ENTITY_TYPES}
    if key not in choices:
        return texts[0]
    wanted = re.sub(r"^kg:|[ _-]", "", texts[0].lower())
    for choice in choices[key]:
        if choice.lower() == wanted:
            return choice
    raise ValueError(f'"{texts[0]}" is no {key}. {_advice(texts[0], choices[key])}')


def _iri(text: str) -> str:
    from pyoxigraph import NamedNode  # few files need it

    iri = text.removeprefix("<").removesuffix(">")
    with suppress(ValueError):
        if _IRI.fullmatch(iri):
            return NamedNode(iri).value
    raise ValueError(f'"{text}" is no full IRI. Write it as "http://www.wikidata.org/entity/Q1".')


def _advice(word: str, choices: Iterable[str]) -> str:
    by_lower = {choice.lower(): choice for choice in choices}
    if near := get_close_matches(word.lower(), by_lower, n=1):
        return f'Did you mean "{by_lower[near[0]]}"?'
    return f"Use one of {', '.join(by_lower.values())}."
