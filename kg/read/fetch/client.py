"""HTTP for one service: its pace, retries, limits on time and size, and the care of its keys."""

import logging
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any
from urllib.parse import urlsplit

import requests
from urllib3 import Retry
from urllib3.exceptions import HTTPError, InvalidHeader, MaxRetryError, ReadTimeoutError

from kg.errors import KgError
from kg.words import duration, file_size

RETRIES = 4
LONGEST_WAIT = 300  # seconds that a service may ask for
REPLY_BYTES = 64_000_000  # once unpacked
REPLY_TIMEOUTS = 3  # a whole reply may take this many times as long as one silence
_LEAST_KEY = 16  # characters; a shorter secret may be a word, which a paper must keep
_POLICY = Retry(
    total=RETRIES,
    connect=2,
    read=1,  # of silences, which are slow to find out
    allowed_methods=None,  # every request here only reads
    status_forcelist=(408, 429, 500, 502, 503, 504),
    backoff_factor=1,
)

log = logging.getLogger(__name__)


class ServiceError(KgError):
    """A service refused, failed or could not be reached."""

    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True, slots=True)
class Reply:
    status: int
    headers: Mapping[str, str]
    text: str


class _Session(requests.Session):
    def rebuild_auth(self, prepared_request: Any, response: Any) -> None:
        """Drops every key when a redirect leaves the host. requests knows only one header."""
        if self.should_strip_auth(response.request.url, prepared_request.url):
            for name in ("Authorization", "x-api-key"):
                prepared_request.headers.pop(name, None)


class Client:
    """One connection to one service."""

    def __init__(self, title: str, address: str, interval: float, timeout: float) -> None:
        self.interval = interval  # seconds between requests
        self.keys: dict[str, str] = {}  # headers that only this service may see
        self.secrets: set[str] = set()
        self.who = f"{title} ({host_of(address)})"
        self._timeout, self._not_before = timeout, 0.0
        self._session = _Session()
        self._session.max_redirects = 5
        self._session.headers["User-Agent"] = f"abstract-kg/{version('abstract-kg')}"
        self._session.hooks["response"].append(_drop_body_of_redirect)

    def close(self) -> None:
        self._session.close()

    def ask(
        self, url: str, params: Mapping[str, Any], body: Any = None, *, redirects: bool = True
    ) -> Reply:
        """Returns the reply to a GET, or to a POST of `body`, once it is whole and final.

        The policy is applied here, since an adapter would neither retry a body that is cut off
        nor keep the service's pace between its tries.
        """
        method, policy = "GET" if body is None else "POST", _POLICY
        while True:
            try:
                reply = self._once(method, url, params, body, redirects)
            except (requests.RequestException, HTTPError, ValueError) as error:
                (trouble, counted_as), status, wait = self._trouble(error), 0, 0.0
            else:
                if not policy.is_retry(method, reply.status):
                    return reply
                status, counted_as, wait = reply.status, None, self._wait_asked_for(reply)
                trouble = "has too many requests" if status == 429 else "is failing"
                trouble += f" (HTTP {status})"
            try:
                policy = policy.increment(method, error=counted_as)
            except MaxRetryError:
                raise self.error(f"{trouble}. Try again later", status) from None
            wait = max(wait, policy.get_backoff_time(), self.interval)
            log.info("%s %s. Trying again in %s.", self.who, trouble, duration(wait))
            self._not_before = time.monotonic() + wait

    def error(self, what: str, status: int = 0) -> ServiceError:
        return ServiceError(f"{self.who} {self.without_secrets(what)}.", status)

    def without_secrets(self, text: str, least_length: int = 1) -> str:
        for secret in sorted(self.secrets, key=len, reverse=True):
            if len(secret) >= least_length:
                text = text.replace(secret, "***")
        return text

    def _once(
        self, method: str, url: str, params: Mapping[str, Any], body: Any, redirects: bool
    ) -> Reply:
        if (wait := self._not_before - time.monotonic()) > 0:
            time.sleep(wait)
        try:
            with self._session.request(
                method,
                url,
                params=params,
                json=body,
                auth=self._sign,
                timeout=self._timeout,
                allow_redirects=redirects,
                stream=True,
            ) as response:
                text = self._body(response).decode("utf-8", "replace")
        finally:
            self._not_before = time.monotonic() + self.interval
        return Reply(response.status_code, response.headers, self.without_secrets(text, _LEAST_KEY))

    def _sign(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        """Adds the keys. As `auth`, it also keeps requests from sending what .netrc holds."""
        request.headers.update(self.keys)
        return request

    def _body(self, response: requests.Response) -> bytearray:
        body, deadline = bytearray(), time.monotonic() + REPLY_TIMEOUTS * self._timeout
        while chunk := response.raw.read1(1 << 16, decode_content=True):
            body += chunk
            if len(body) > REPLY_BYTES:
                raise self.error(f"sent more than the limit of {file_size(REPLY_BYTES)} at once")
            if time.monotonic() > deadline:
                raise requests.ReadTimeout
        return body

    def _trouble(self, error: Exception) -> tuple[str, Exception | None]:
        """Returns what went wrong in words, and the error under which the policy counts it."""
        if isinstance(error, requests.ReadTimeout | ReadTimeoutError):
            counted_as = ReadTimeoutError(None, "", "")  # type: ignore[arg-type]
            return f"did not answer in time (--timeout is {self._timeout:g} s)", counted_as
        if isinstance(error, requests.TooManyRedirects | ValueError):
            raise self.error("redirects without end, or to no valid address") from None
        if isinstance(error, requests.exceptions.SSLError):
            raise self.error(
                "gave no secure connection. If your network has a certificate of its own, "
                "name its file in REQUESTS_CA_BUNDLE"
            ) from None
        if error.args and isinstance(error.args[0], MaxRetryError):
            return "cannot be reached over the network", error.args[0].reason
        return "broke off its reply", None

    def _wait_asked_for(self, reply: Reply) -> float:
        wait = 0.0
        with suppress(InvalidHeader):
            wait = _POLICY.parse_retry_after(reply.headers.get("Retry-After", "0"))
        reset = reply.headers.get("X-RateLimit-Reset", "")  # seconds, at OpenAlex
        if reply.headers.get("X-RateLimit-Remaining") == "0" and re.fullmatch(r"\d{1,5}", reset):
            wait = max(wait, int(reset))
        if wait > LONGEST_WAIT:
            raise self.error(
                f"says that its allowance is spent, or that it is busy (HTTP {reply.status}). "
                f"Try again in {duration(wait)}",
                reply.status,
            )
        return wait


def host_of(address: str) -> str:
    return urlsplit(address).netloc.rpartition("@")[2]


def _drop_body_of_redirect(response: requests.Response, **_: object) -> None:
    """Keeps requests from reading a redirect's body, which it would do without a limit."""
    if response.is_redirect:
        response.close()
