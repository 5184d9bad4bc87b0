"""The three ways in which the SPARQL 1.1 Protocol sends a query."""

from collections import defaultdict
from dataclasses import dataclass
from urllib.parse import parse_qsl

from starlette.exceptions import HTTPException
from starlette.requests import Request

from kg.rdf.sparql.guard import READ_ONLY
from kg.rdf.sparql.worker import LONGEST_QUERY

_FORM, _DIRECT = "application/x-www-form-urlencoded", "application/sparql-query"
_LARGEST_BODY = 4 * LONGEST_QUERY


@dataclass(frozen=True, slots=True)
class Operation:
    query: str
    default_graphs: list[str]
    named_graphs: list[str]


async def read_operation(request: Request) -> Operation | None:
    """Returns the query of a request, or None for a bare GET, which asks what the service is."""
    try:
        fields = await _fields(request)
    except ValueError:
        raise HTTPException(400, "The request is not in UTF-8, or has too many fields.") from None
    if "update" in fields:
        raise HTTPException(403, READ_ONLY)
    if "query" not in fields and request.method != "POST":
        return None
    if len(fields["query"]) != 1:
        raise HTTPException(400, "The request must have exactly one query.")
    default, named = (list(filter(None, fields[f"{k}-graph-uri"])) for k in ("default", "named"))
    return Operation(fields["query"][0].removeprefix("\ufeff"), default, named)


async def _fields(request: Request) -> dict[str, list[str]]:
    pairs = _form_fields(request.scope["query_string"])
    if request.method == "POST":
        kind = request.headers.get("content-type", "").partition(";")[0].strip().lower()
        if kind == "application/sparql-update":
            raise HTTPException(403, READ_ONLY)
        if kind not in (_FORM, _DIRECT):
            raise HTTPException(415, f"A POST must have the Content-Type {_FORM} or {_DIRECT}.")
        body = await _body(request)
        pairs += _form_fields(body) if kind == _FORM else [("query", body.decode())]
    fields = defaultdict(list)
    for name, value in pairs:
        fields[name].append(value)
    return fields


def _form_fields(form: bytes) -> list[tuple[str, str]]:
    return parse_qsl(form.decode(), keep_blank_values=True, errors="strict", max_num_fields=1000)


async def _body(request: Request) -> bytes:
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > _LARGEST_BODY:
            raise HTTPException(413, f"The request is larger than {_LARGEST_BODY:,} bytes.")
    return bytes(body)
