"""Saved replies of a service that hold an error or no result, and so no paper."""

import re
from typing import Any

from kg.read.columns import name_key

EMPTY = "it is an empty reply: the service found no paper, or no more. Check the search"
_ERROR = "it is a saved error reply"
_STATUS = re.compile(
    r"(?:HTTP/[\d.]+ |Error:? )?[45]\d\d\b(?:\W*$|\W+(?:[A-Z][a-z]+ ?){1,4}\W*$)"
    r"|\W*(?:\w+ ){0,2}(?:not found|forbidden|unauthori[sz]ed|too many requests|bad request"
    r"|rate (?:limit )?exceeded|(?:service|temporarily) unavailable|internal server error"
    r"|bad gateway|gateway time-?out|access denied)\s*(?:[.!:,]|$)",
    re.IGNORECASE | re.MULTILINE,
)
_MESSAGES = ("message", "detail", "error", "errors", "errmsg", "statustext", "title")
_COUNTS = ("total", "count", "totalresults", "hitcount", "totalhits", "numfound", "totalrecords")
_LISTS = ("results", "items", "data", "papers", "notes", "records", "entries", "result", "docs")


def error(message: str) -> str:
    """Returns the reason to give for a reply that holds this error."""
    message = " ".join(message.split()).rstrip(".")
    said = message if len(message) <= 150 else message[:150] + "…"
    return f"{_ERROR} ({said}). Mend the request or wait, and fetch it again"


def is_reply(reason: str) -> bool:
    """Returns whether the reason is one of this module's, which is about a whole file."""
    return reason == EMPTY or reason.startswith(_ERROR)


def in_text(text: str) -> str:
    """Returns the reason if a short text or a page's title is an HTTP error, or else nothing."""
    text = text.strip()
    is_short = len(text) < 150 or text.startswith("HTTP/")
    return error(text.partition("\n")[0]) if is_short and _STATUS.match(text) else ""


def in_json(value: Any) -> str:
    """Returns the reason if a value without papers is an error or an empty reply."""
    members = _members(value)
    counts = [str(item) for name, item in members if name in _COUNTS]
    said = [item for key in _MESSAGES for name, item in members if name == key]
    messages = [item for item in said if isinstance(item, str) and item]
    if "0" in counts or any(name in _LISTS and item == [] for name, item in members):
        return error(messages[0]) if messages and not counts else EMPTY
    return error(messages[0]) if messages else ""


def has_failed(value: Any) -> bool:
    """Returns whether the value states an HTTP error. Such a one may have a title of its own."""
    status = value.get("status") if isinstance(value, dict) else None
    return type(status) is int and 400 <= status < 600 and "detail" in value


def _members(value: Any, name: str = "", depth: int = 4) -> list[tuple[str, Any]]:
    inside: list[tuple[str, Any]] = []
    if isinstance(value, dict):
        inside = [(name_key(key.rpartition(":")[2]), item) for key, item in value.items()]
    elif isinstance(value, list):
        inside = [(name, item) for item in value[:1]]
    deeper = (each for key, item in inside if depth for each in _members(item, key, depth - 1))
    return [(name, value), *deeper]
