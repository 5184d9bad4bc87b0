"""What a browser gets: the query editor and what it needs, the explorer, and the trends."""

from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from kg.answers.ask import query_for
from kg.answers.questions import question_named, questions
from kg.errors import KgError
from kg.folder import GraphFolder, retrying
from kg.graph.topics.subject import Subject
from kg.rdf import formats, vocabulary

_WEB = Path(__file__).parent / "web"
# The editor can reach this server and nothing else. The other pages bring their own policies.
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:;"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def page_routes(folder: GraphFolder) -> list[BaseRoute]:
    def editor(_: Request) -> Response:
        return FileResponse(_WEB / "editor.html", headers={"Content-Security-Policy": _POLICY})

    def ontology(_: Request) -> Response:
        return FileResponse(vocabulary.ONTOLOGY / "kg.ttl", media_type=formats.TRIPLES["ttl"])

    def prefixes(_: Request) -> Response:
        return JSONResponse(vocabulary.prefixes(folder.current().settings.base))

    def help_for_writing(_: Request) -> Response:
        listed = [{"name": q.name, "asks": q.asks} for q in questions()]
        return JSONResponse({"questions": listed, "terms": sorted(vocabulary.terms())})

    def example(request: Request) -> Response:
        given = request.query_params
        try:
            question, name = question_named(given.get("question", "")), given.get("name", "")
            return JSONResponse(
                query_for(folder.current(), question, Subject([name.strip()[:500]]))
            )
        except KgError as error:
            raise HTTPException(404, str(error)) from None

    return [
        Route("/", editor),
        Route("/explorer", lambda _: _built(folder.explorer)),
        # The report links to the explorer by its name on disk.
        Route(f"/{folder.explorer.name}", lambda _: RedirectResponse("explorer")),
        Route("/trends", lambda _: _built(folder.trends)),
        Route("/ontology", ontology),
        Route("/editor/prefixes", prefixes),
        Route("/editor/help", help_for_writing),
        Route("/editor/example", example),
        Mount("/editor", StaticFiles(directory=_WEB)),
    ]


def _built(page: Path) -> Response:
    """Returns a page of the build. It is read in one go, as a build may replace it."""
    try:
        return HTMLResponse(retrying(page.read_bytes))
    except FileNotFoundError:
        raise HTTPException(404, f"{page.name} is missing. A build makes it again.") from None
