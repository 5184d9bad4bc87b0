"""The ids of papers as people type them, paste them and keep them in lists."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple
from urllib.parse import unquote

from kg.read.identifiers import bare_arxiv, find_arxiv, find_doi, without_version

Kind = Literal["doi", "arxiv", "openalex", "openreview", "semanticscholar"]

# Each pattern finds the id in a link or after a prefix, and the template gives it as it is asked.
_PATTERNS: tuple[tuple[Kind, str, str], ...] = (
    ("openalex", r"(?:^|openalex\.org/(?:works/)?)W(\d{6,})$", "W{}"),
    ("openreview", r"openreview\.net/\w+\?(?:\S*&)?id=([\w-]+)", "{}"),
    ("semanticscholar", r"semanticscholar\.org/\S*\b([\da-f]{40})\b", "{}"),
    ("semanticscholar", r"(?:^|/)CorpusId:(\d+)$", "CorpusId:{}"),
    ("semanticscholar", r"(?:^PMID:|pubmed\.ncbi\.nlm\.nih\.gov/)(\d+)", "PMID:{}"),
    ("semanticscholar", r"aclanthology\.org/([A-Z]\d\d-\d{4}|\d{4}\.[\w-]+\.\d+)", "ACL:{}"),
    ("doi", r"nature\.com/articles/([\w-]+)", "10.1038/{}"),
    ("doi", r"(?:bio|med)rxiv\.org/content/(10\.\d+/[\d.]*\d)", "{}"),
    ("arxiv", r"(?:huggingface\.co/papers|alphaxiv\.org/\w+)/(\d{4}\.\d{4,5})", "{}"),
)
_AFTER_A_DOI_IN_A_LINK = re.compile(r"(?:/(?:full|abstract|meta|e?pdf|html)|\.pdf)?/?(?:[?#].*)?$")
# Commas and semicolons part ids, but a DOI may hold them too.
_BETWEEN_IDS = re.compile(
    r"""[\s"]+|\]\(|[,;](?=10\.\d{4,9}/|\d{4}\.\d{4}|https?:|(?i:arxiv|doi))"""
)
_PREFIX = re.compile(r"\b(doi|arxiv|pmid|corpusid):? +(?=\d)", re.IGNORECASE)
_MEANT_AS_ID = re.compile(
    r"(?:https?://|www\.|doi:|arxiv:|10\.\d+/|\d{4}\.\d{3})\S*", re.IGNORECASE
)
_HEADING = re.compile(r"\W*(?:(?:dois?|arxiv|ids?|identifiers?|urls?|links?|paper)[\W_]*)+", re.I)
_TABLE_HEADER = re.compile(r'(?:^|[,;\t])"?(?:doi|arxiv|id|url|link)"?(?:[,;\t]|$)', re.IGNORECASE)
_BETWEEN_CELLS = re.compile(r",|;(?!2-\S)")  # many older DOIs end like ";2-X"


class PaperId(NamedTuple):
    kind: Kind
    value: str

    def __str__(self) -> str:
        return self.value


def paper_id(word: str) -> PaperId | None:
    """Returns the id that one word or link holds. An arXiv id loses its version."""
    word = word.lstrip("<[({'`").rstrip(".,;'`]")
    word = word.removesuffix(">") if "<" not in word else word
    for kind, pattern, template in _PATTERNS:
        if match := re.search(pattern, word, re.IGNORECASE):
            return PaperId(kind, template.format(match[1]))
    if arxiv := bare_arxiv(word.rstrip(")}")) or find_arxiv(unquote(word)):
        return PaperId("arxiv", without_version(arxiv))
    if re.match(r"https?://|www\.", word, re.IGNORECASE):
        word = _AFTER_A_DOI_IN_A_LINK.sub("", word, count=1)
    return PaperId("doi", doi.lower()) if (doi := find_doi(word)) else None


def ids_in(line: str) -> list[PaperId]:
    return [found for word in _words(line) if (found := paper_id(word))]


def malformed_in(line: str) -> list[str]:
    """Returns the words that are meant as ids or links, but give no id."""
    return [word for word in _words(line) if _MEANT_AS_ID.fullmatch(word) and not paper_id(word)]


def is_only_ids(line: str) -> bool:
    """Returns whether the line holds ids or links, and no other words."""
    words = [word for word in _words(line) if any(map(str.isalnum, word))]
    return bool(words) and all(paper_id(word) or _MEANT_AS_ID.fullmatch(word) for word in words)


def listed_lines(lines: Iterable[tuple[int, str]]) -> list[tuple[int, str]]:
    """Returns a list's lines without comments, bullets and the header of a table."""
    bare = (
        (number, re.sub(r"^\s*(?:[-*•]|\d+[.)]|\[\d+\])\s+|(?:^|\s)#.*", "", line).strip())
        for number, line in lines
    )
    listed = [(number, line) for number, line in bare if line and not _is_heading(line)]
    if listed and _TABLE_HEADER.search(listed[0][1]) and not ids_in(listed[0][1]):
        return [(number, _BETWEEN_CELLS.sub(" ", line)) for number, line in listed[1:]]
    return listed


def _is_heading(line: str) -> bool:
    return len(line) < 25 and bool(_HEADING.fullmatch(line))


def _words(line: str) -> list[str]:
    if len(line.split()) > 1:  # among other words, a comma is likelier to end a cell
        line = line.replace(",", " ")
    return _BETWEEN_IDS.split(_PREFIX.sub(r"\1:", line))
