"""All five services on one port of 127.0.0.1, with made-up papers and faults to order."""

import json
import threading
from dataclasses import dataclass
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

from tests.stand_in.project import paper

TOKEN, PASSWORD = "token-of-the-session-1234", "made-up password"


@dataclass
class Asked:
    service: str
    path: str
    params: dict
    headers: dict
    body: dict | None
    time: float


def work(number, **fields):
    """A paper that is newer the higher its number."""
    ids = {"doi": f"10.5555/p{number}", "arxiv": f"2401.{number:05}"}
    day = (date(2024, 1, 1) + timedelta(number // 2)).isoformat()
    return paper(number) | ids | {"number": number, "date": day} | fields


def entry(p):
    return (
        f"<entry><id>http://arxiv.org/abs/{p['arxiv']}v2</id><title>{p['title']}</title>"
        f"<summary>{p['abstract']}</summary><published>{p['date']}T10:00:00Z</published></entry>"
    )


def feed(total, papers):
    entries = "".join(map(entry, papers))
    return f"<feed><opensearch:totalResults>{total}</opensearch:totalResults>{entries}</feed>"


def openalex(p):
    index = {}
    for at, word in enumerate(p["abstract"].split()):
        index.setdefault(word, []).append(at)
    return {
        "id": f"https://openalex.org/W{p['number']:07}",
        "doi": f"https://doi.org/{p['doi']}",
        "title": p["title"],
        "publication_date": p["date"],
        "abstract_inverted_index": index or None,
    }


def crossref(p):
    return {"DOI": p["doi"].upper(), "title": [p["title"]], "abstract": p["abstract"]}


def semanticscholar(p):
    texts = {"title": p["title"], "abstract": p["abstract"], "publicationDate": p["date"]}
    return {"paperId": f"{p['number']:040}", "externalIds": {"DOI": p["doi"]}, **texts}


def note(p):
    content = {name: {"value": p[name]} for name in ("title", "abstract")}
    return {"id": f"N{p['number']:05}", "forum": f"N{p['number']:05}", "content": content}


class StandIn(ThreadingHTTPServer):
    """`faults` maps the number of a request, from 1, to its answer; "*" stands for the rest."""

    def __init__(self, clock):
        super().__init__(("127.0.0.1", 0), Handler)
        self.clock, self.url = clock, f"http://127.0.0.1:{self.server_port}"
        self.papers, self.only_at = [], {}
        self.asked, self.faults = [], {}
        self.ending = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def __exit__(self, *_):
        self.ending.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A client that hangs up is part of several tests."""

    def add(self, *bounds):
        self.papers += map(work, range(*bounds))

    def answer(self, asked):
        held = self.only_at.get(asked.service, self.papers)
        newest = sorted(held, key=lambda p: (p["date"], p["number"]), reverse=True)
        return getattr(self, asked.service)(asked, asked.params, newest)

    def arxiv(self, asked, params, papers):
        if "id_list" in params:
            papers = [p for p in papers if p["arxiv"] in params["id_list"].split(",")]
        start = int(params.get("start", 0))
        return 200, feed(len(papers), papers[start : start + int(params["max_results"])])

    def openalex(self, asked, params, papers):
        if name := asked.path.partition("/works/")[2]:
            named = [p for p in papers if name in (f"doi:{p['doi']}", f"W{p['number']:07}")]
            return (200, openalex(named[0])) if named else (404, "<html>Not Found</html>")
        field, _, value = params["filter"].partition(":")
        if field == "doi":
            papers = [p for p in papers if p["doi"] in value.split("|")]
        start = int(params.get("cursor", "*").strip("*c") or 0)
        page = papers[start : start + int(params["per_page"])]
        meta = {"count": len(papers), "next_cursor": f"c{start + len(page)}" if page else None}
        return 200, {"meta": meta, "results": list(map(openalex, page))}

    def crossref(self, asked, params, papers):
        if doi := asked.path.partition("/works/")[2]:
            named = [p for p in papers if p["doi"] == doi]
            return (200, {"message": crossref(named[0])}) if named else (404, "Not found.")
        if params["filter"].startswith("doi:"):
            papers = [p for p in papers if f"doi:{p['doi']}" in params["filter"].split(",")]
        page = papers[int(params.get("offset", 0)) :][: int(params["rows"])]
        return 200, {"message": {"total-results": len(papers), "items": list(map(crossref, page))}}

    def semanticscholar(self, asked, params, papers):
        if asked.body:
            by_id = {f"DOI:{p['doi']}": semanticscholar(p) for p in papers}
            return 200, [by_id.get(each) for each in asked.body["ids"]]
        start = int(params.get("token", 0))
        token = str(start + 10) if start + 10 < len(papers) else None
        data = {"data": list(map(semanticscholar, papers[start : start + 10]))} if papers else {}
        return 200, {"total": len(papers), "token": token, **data}

    def openreview(self, asked, params, papers):
        if asked.path == "/login":
            is_right = asked.body["password"] == PASSWORD
            return (200, {"token": TOKEN}) if is_right else (400, {"message": str(asked.body)})
        if asked.headers.get("Authorization") != f"Bearer {TOKEN}":
            return 403, {"name": "ChallengeRequiredError", "message": "Challenge required"}
        notes = sorted(map(note, papers), key=lambda each: each["id"])
        if asked.body:
            return 200, {"notes": [each for each in notes if each["id"] in asked.body["ids"]]}
        rest = [each for each in notes if each["id"] > params.get("after", "")]
        return 200, {"notes": rest[: int(params["limit"])], "count": len(notes)}

    older = openreview


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url, server = urlsplit(self.path), self.server
        _, service, *path = unquote(url.path).split("/", 2)
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.asked = Asked(
            service, f"/{''.join(path)}", dict(parse_qsl(url.query)), dict(self.headers),
            json.loads(sent) if sent else None, server.clock.now,
        )  # fmt: skip
        server.asked.append(self.asked)
        fault = server.faults.get(len(server.asked), server.faults.get("*"))
        if callable(fault):
            fault(self)
        else:
            self.reply(*(fault or server.answer(self.asked)))

    def do_POST(self):
        self.do_GET()

    def reply(self, status, body="", headers=None, share=1.0):
        text = body if isinstance(body, str | bytes) else json.dumps(body)
        data = text if isinstance(text, bytes) else text.encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(data), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data[: int(len(data) * share)])

    def log_message(self, *_):
        pass


def cut_off(handler):
    handler.reply(*handler.server.answer(handler.asked), share=0.5)


def hang_up(handler):
    """Sends nothing at all."""


def stall(handler):
    handler.server.ending.wait(5)
