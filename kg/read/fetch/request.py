"""From the words after `kg fetch` to what they ask for: a query, ids, or what is new."""

import os
import re
import sys
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path

from kg.errors import KgError, explained
from kg.read.fetch.ids import PaperId, ids_in, is_only_ids, listed_lines, malformed_in
from kg.read.fetch.query import TIMEOUT, Query
from kg.read.paths import STANDARD_INPUT
from kg.read.pieces import UnreadableError
from kg.read.stream import TextStream
from kg.words import shell_word

SERVICE_NAMES = ("arxiv", "openalex", "semanticscholar", "openreview", "crossref")
DEFAULT_SERVICE = "arxiv"  # it needs no key, and every paper there has an abstract
LONGEST_QUERY = 1000  # characters
_NOT_ASKED = ("pubmed", "scopus", "dblp", "googlescholar", "scholar", "wos", "ieee", "biorxiv")
_FILE_NAME = re.compile(r"[.~]{0,2}[/\\].*|\S*[/\\]|[^:]*\.(?!js$)[a-z]{2,5}")


@dataclass(slots=True)
class Request:
    """What one run is to fetch. With no query, ids or `abstracts`, that is what is new."""

    service: str = ""
    query: Query | None = None
    ids: list[PaperId] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)  # what stood among the ids, and is none
    abstracts: bool = False
    limit: int | None = None  # None for the ceiling
    timeout: float = TIMEOUT

    @property
    def names_papers(self) -> bool:
        return bool(self.query or self.ids)


def parse_request(
    words: Sequence[str],
    *,
    start: str = "",
    end: str = "",
    abstracts: bool = False,
    limit: int | None = None,
    timeout: float = TIMEOUT,
) -> Request:
    """Returns what the arguments ask for. It reads files of ids, and asks no service."""
    if any(not word.strip() for word in words):
        raise KgError("An argument is empty. Give a query or ids, or nothing for what is new.")
    if not 0 < timeout <= 3600:
        raise KgError(f"The timeout must be above 0 and at most 3600 seconds, not {timeout:g}.")
    service = _service_named(words)
    words = words[bool(service) :]
    request = Request(service, abstracts=abstracts, limit=limit, timeout=timeout)
    if service == "openreview" and words and "/group?" in words[0]:  # a venue's page
        request.query = Query(service, words[0], start, end)
    elif any(_is_file(word) or is_only_ids(word) for word in words):
        _add_ids(request, words)
    elif words:
        request.query = Query(service or DEFAULT_SERVICE, _query_text(words), start, end)
    if (start or end) and not request.query:
        raise KgError("--from and --to narrow a query. Give one, or leave them out.")
    if abstracts and words:
        raise KgError("--abstracts is for papers that the graph holds. Give no query or id.")
    return request


def refuse_what_needs_fetching(names: Sequence[str], dir_option: str) -> None:
    """Raises `KgError`, with the command to run, if a build was given ids or a topic."""
    missing = [name for name in names if not _may_be_a_path(name)]
    if lists := [name for name in names if _is_list_of_ids(name)]:
        problem, words = f"{lists[0]}: it lists ids, and holds no abstracts. To get them", lists
    elif ids := [name for name in missing if is_only_ids(name) and ids_in(name)]:
        problem, words = f"{ids[0]}: it is a paper's id or link, and no file. To get the paper", ids
    elif names and len(missing) == len(names) and all(map(_may_be_a_topic, names)):
        topic = " ".join(names)
        problem = f"{topic}: no such file or folder. Check the path. To get papers on this topic"
        words = [DEFAULT_SERVICE, topic]
    else:
        return
    raise KgError(f"{problem}, run `kg fetch {' '.join(map(shell_word, words))}{dir_option}`")


def _service_named(words: Sequence[str]) -> str:
    first = re.sub(r"[-_ ]", "", words[0].lower()) if words else ""
    if first in SERVICE_NAMES or first == "s2":
        return "semanticscholar" if first == "s2" else first
    # A misspelt service must not become a word of the query.
    if len(words) > 1 and (first in _NOT_ASKED or get_close_matches(first, SERVICE_NAMES, 1, 0.8)):
        raise KgError(
            f"'{words[0]}' is no service that kg asks. Name one of {', '.join(SERVICE_NAMES)}."
        )
    return ""


def _query_text(words: Sequence[str]) -> str:
    if len(words) == 1 and _FILE_NAME.fullmatch(words[0]):
        raise KgError(f'{words[0]}: no such file. Check the path, or put a query in "quotes".')
    # The shell took the quotes that made a phrase among several words.
    is_phrase = re.compile(r'[^":()]+ [^":()]+').fullmatch
    text = " ".join(f'"{word}"' if len(words) > 1 and is_phrase(word) else word for word in words)
    if len(text) > LONGEST_QUERY:
        raise KgError(f"The query is longer than the limit of {LONGEST_QUERY:,} characters.")
    if not any(map(str.isalnum, text)) or not " ".join(text.split()).isprintable():
        raise KgError(f"{text!a} is no query. Give words to search for.")
    return " ".join(text.split())


def _add_ids(request: Request, words: Sequence[str]) -> None:
    for word in words:
        is_file = _is_file(word)
        lines = _lines_of(word) if is_file else [(0, word)]
        found = [ids_in(line) for _, line in lines]
        if is_file and sum(map(bool, found)) < max(1, len(lines) / 4):
            raise KgError(
                f"{word}: it is no list of DOIs, arXiv ids or links. "
                f"If it is an export, run `kg build {shell_word(word)}`."
            )
        for (number, line), ids in zip(lines, found, strict=True):
            request.ids += ids
            place = f" ({word}, line {number})" if is_file else ""
            request.unreadable += [
                f"{t[:200]}{place}" for t in (malformed_in(line) if ids else [line])
            ]
    request.ids = list(dict.fromkeys(request.ids))
    if not request.ids:
        raise KgError(
            f"{request.unreadable[0]}: it holds no id that kg knows. Give a DOI, an arXiv id, "
            "or a link to arXiv, doi.org, OpenReview, OpenAlex or Semantic Scholar."
        )


def _lines_of(name: str) -> list[tuple[int, str]]:
    is_pipe = name == STANDARD_INPUT
    try:
        with nullcontext(sys.stdin.buffer) if is_pipe else Path(name).open("rb") as file:
            return listed_lines(TextStream(file.read).lines())
    except OSError as error:
        raise explained(error, name) from None
    except UnreadableError:
        raise KgError(f"{name}: it is not text. Save the ids as plain text or CSV.") from None


def _is_list_of_ids(name: str) -> bool:
    with suppress(OSError, UnreadableError):  # the build's reader explains these
        if Path(name).is_file():
            with Path(name).open("rb") as file:
                lines = listed_lines(enumerate(TextStream(file.read).head[:4000].split("\n")))
            ids = [line for _, line in lines if is_only_ids(line)]
            others = sum(len(line) for _, line in lines) - sum(map(len, ids))
            return any(map(ids_in, ids)) and len(ids) > len(lines) * 0.6 and others < 400
    return False


def _is_file(word: str) -> bool:
    return word == STANDARD_INPUT or (os.path.exists(word) and not Path(word).is_dir())  # noqa: PTH110 (Path's raises for a long query)


def _may_be_a_path(name: str) -> bool:
    return name == STANDARD_INPUT or os.path.lexists(name)


def _may_be_a_topic(name: str) -> bool:
    return bool(name.strip()) and not (re.search(r"[/\\*?\[~]", name) or _FILE_NAME.fullmatch(name))
