"""What all services have in common, and what each must supply."""

import json
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, ClassVar
from urllib.parse import urlsplit

from kg.read.fetch.client import Client, Reply, ServiceError
from kg.read.fetch.ids import Kind, PaperId
from kg.read.fetch.query import Query
from kg.read.inputs import reread
from kg.read.pieces import UnreadableError
from kg.read.records import Broken, Record
from kg.words import one_line

TRIES = 3  # for a reply that says 200, and is not whole


@dataclass(frozen=True, slots=True)
class Hit:
    """One paper of a reply, under the id by which it is known again."""

    key: str
    item: Record | Broken
    date: str = ""  # by which the service sorts

    @property
    def has_abstract(self) -> bool:
        return isinstance(self.item, Record) and bool(self.item.paper.abstract)


@dataclass(frozen=True, slots=True)
class Page:
    total: int
    hits: list[Hit]
    next: str  # the cursor of the following page, or empty


class Service(ABC):
    name: ClassVar[str]
    title: ClassVar[str]
    variable: ClassVar[str]  # of the environment, which replaces `default_address`
    default_address: ClassVar[str]
    endpoints: ClassVar[str] = ""  # a pattern for the paths that a given address may end in
    key_variables: ClassVar[tuple[str, ...]] = ()
    interval: ClassVar[float] = 1.0  # seconds between requests
    page_size: ClassVar[int] = 1000
    batch_size: ClassVar[int] = 100
    reach: ClassVar[int] = 10_000_000  # how many matches it gives of one query
    kinds: ClassVar[tuple[Kind, ...]]  # of the ids that it looks up
    order: ClassVar[str] = "newest"
    gives_false_blanks: ClassVar[bool] = False

    def __init__(self, timeout: float) -> None:
        self.address = self.address_in(self.variable) or self.default_address
        self.client = Client(self.title, self.address, self.interval, timeout)
        self.key = next(filter(None, map(self.secret, self.key_variables)), "")
        if not (self.key.isascii() and self.key.isprintable()):
            raise ServiceError(f"{self.key_variables[0]} holds more than a key. Copy it again.")
        if self.key:
            self.client.keys = self.headers_for(self.key)

    def close(self) -> None:
        self.client.close()

    @abstractmethod
    def page(self, query: Query, cursor: str, size: int) -> Page:
        """Returns up to `size` matches from the cursor on. An empty cursor is the start."""

    @abstractmethod
    def look_up(self, ids: Sequence[PaperId]) -> dict[PaperId, Hit]:
        """Returns the papers that the service has for one batch of ids."""

    def batches(self, ids: Sequence[PaperId]) -> Iterator[Sequence[PaperId]]:
        return (ids[at : at + self.batch_size] for at in range(0, len(ids), self.batch_size))

    def headers_for(self, key: str) -> dict[str, str]:
        return {"Authorization": f"Bearer {key}"}

    def secret(self, variable: str) -> str:
        """Returns a value from the environment, which no message will show from then on."""
        if value := os.environ.get(variable, "").strip():
            self.client.secrets.add(value)
        return value

    def address_in(self, variable: str) -> str:
        """Returns the address in a variable, which may name the host alone or one endpoint."""
        if not (given := os.environ.get(variable, "").strip().rstrip("/")):
            return ""
        with suppress(ValueError):
            parts = urlsplit(given)
            if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
                if not parts.path:
                    return given + urlsplit(self.default_address).path
                return re.sub(f"(?:{self.endpoints})$", "", given)
        raise ServiceError(f"{variable} is no address. It must be like {self.default_address}.")

    def json(self, path: str, params: Mapping[str, Any], body: Any = None, *, has: str = "") -> Any:
        """Returns a reply's JSON: an object with the member `has`, or without that, a list."""
        for _ in range(TRIES):
            text = self.checked(self.client.ask(self.address + path, params, body)).text
            with suppress(ValueError, RecursionError):
                value = json.loads(text)
                if (isinstance(value, dict) and has in value) if has else isinstance(value, list):
                    return value
        raise self.malformed()

    def checked(self, reply: Reply) -> Reply:
        """Returns the reply, unless it is a refusal, which is raised in the service's words."""
        if reply.status == 200:
            return reply
        said = one_line(self.client.without_secrets(_complaint(reply.text)))[:200].rstrip(".")
        cause = f"HTTP {reply.status}: {said}" if said else f"HTTP {reply.status}"
        if reply.status in (401, 403):
            advice = self.advice_on_access()
        else:
            advice = "Check the query" if reply.status == 400 else f"Check {self.variable}, if set"
        raise self.client.error(f"refused the request ({cause}). {advice}", reply.status)

    def advice_on_access(self) -> str:
        if not self.key_variables:
            return "Try again later"
        return f"{'Check the' if self.key else 'Put a'} key in {self.key_variables[0]}"

    @contextmanager
    def expecting_its_shape(self) -> Iterator[None]:
        """Turns what a reply of another shape raises into a `ServiceError`."""
        try:
            yield
        except (LookupError, TypeError, AttributeError, ValueError, UnreadableError):
            raise self.malformed() from None

    def malformed(self) -> ServiceError:
        return self.client.error("sent a reply that is cut short or not its API's. Try again later")

    def json_hit(self, value: Any, key: object, date: object = "") -> Hit:
        """Returns one paper of a JSON reply. The readers know its shape by the service's title."""
        raw = json.dumps(value, ensure_ascii=False)
        return Hit(str(key), reread(self.title, raw, ""), str(date or ""))


def _complaint(text: str) -> str:
    """Returns the message in an error reply, which may be JSON or a feed."""
    found = re.search(r"<summary>([^<]*)", text)
    for name in ("message", "error"):
        found = found or re.search(rf'"{name}":\s*"((?:[^"\\]|\\.)*)', text)
    return found[1] if found else ""
