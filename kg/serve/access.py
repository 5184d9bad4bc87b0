"""Who may ask. A browser lets any page send requests to this machine, so loopback is not enough."""

import re
from collections.abc import Collection

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_HOST = re.compile(r"(?:([a-z0-9_.-]+?)\.?|\[([0-9a-f:.]+)\])(?::\d{1,5})?")


def host_name(host: str) -> str | None:
    """Returns the name in a Host header, without its port or brackets."""
    match = _HOST.fullmatch(host.lower())
    return match and (match[1] or match[2])


class AccessCheck:
    """Refuses a request for an unknown host, or from a page of another origin."""

    def __init__(self, app: ASGIApp, hosts: Collection[str], origins: Collection[str]) -> None:
        self._app, self._origins = app, origins
        self._hosts = {*_LOOPBACK, *(host_name(host) or host.lower() for host in hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(scope)
        await (PlainTextResponse(refusal, 403) if refusal else self._app)(scope, receive, send)

    def _refusal(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        # A page whose own name was pointed at this machine (DNS rebinding) still sends that name.
        if host_name(headers.get("host", "")) not in {*self._hosts, scope["server"][0]}:
            return "This server does not answer to that Host. Allow it with --allow-host.\n"
        # Without CORS a foreign page cannot read an answer, but it could still set queries running.
        is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if (origin := headers.get("origin")) and "sec-fetch-site" not in headers:
            # Over plain HTTP, browsers send that header to loopback alone.
            is_foreign = origin.partition("://")[2] != headers["host"].lower()
        is_link = scope["method"] == "GET" and headers.get("sec-fetch-dest") == "document"
        is_allowed = "*" in self._origins or headers.get("origin") in self._origins
        if is_foreign and not is_link and not is_allowed:
            return "Pages of other origins may not use this server. Allow one with --cors.\n"
        return None
