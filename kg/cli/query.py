import logging
import sys
from typing import Annotated, Literal

import typer

from kg.cli.options import DEFAULT_DIR, Dir

log = logging.getLogger(__name__)


Format = Literal["table", "csv", "tsv", "json", "xml", "ttl", "nt", "jsonld"]


def query(
    sparql: Annotated[
        str, typer.Argument(metavar="SPARQL|FILE.rq", help="A query, a file, or - for stdin.")
    ],
    format: Annotated[
        Format | None,
        typer.Option(
            "--format",
            "-f",
            case_sensitive=False,
            help="csv and tsv escape formulas. CONSTRUCT takes ttl, nt, jsonld and xml.",
            show_default="table, or ttl for CONSTRUCT and DESCRIBE",
        ),
    ] = None,
    timeout: Annotated[
        float | None, typer.Option(min=0, metavar="SECONDS", help="Stop a longer query.")
    ] = None,
    dir: Dir = DEFAULT_DIR,
) -> None:
    """Ask the graph in SPARQL 1.1.

    These prefixes are declared: kg, rdf, rdfs, xsd, owl, skos, dcterms, prov, foaf and void; and
    for instances entity, paper, claim, gap, result, statement, author and organization.
    `kg ask QUESTION --sparql` prints queries to learn from.

    \b
    Examples:
      kg query 'SELECT ?name { ?paper kg:introduces/rdfs:label ?name } LIMIT 10'
      kg query 'CONSTRUCT WHERE { ?a kg:outperforms ?b }' --format jsonld
      kg query mine.rq --format csv --timeout 10
    """
    from kg.cli.render.table import table_text
    from kg.export.formulas import formulas_escaped
    from kg.export.table import Table
    from kg.folder import GraphFolder
    from kg.rdf.query import run_query, write_answer
    from kg.rdf.sparql.query_text import query_text
    from kg.rdf.sparql.tokens import gives_triples
    from kg.rdf.vocabulary import prefixes, shortened
    from kg.words import counted

    generation, text = GraphFolder(dir).current(), query_text(sparql)
    format = format or ("ttl" if gives_triples(text) else "table")
    if format != "table":
        with formulas_escaped(sys.stdout.buffer, format) as write:
            write_answer(generation, text, format, write, timeout=timeout, warn=log.warning)
        return
    answer = run_query(generation, text, timeout=timeout, warn=log.warning)
    if isinstance(answer, bool):
        print(str(answer).lower())
        return
    known = prefixes(generation.settings.base)
    cells = (
        [shortened(cell, known) if isinstance(cell, str) else cell for cell in row.values()]
        for row in answer
    )
    print(table_text(Table(answer.columns, list(cells))), flush=True)
    log.info("%s", counted(len(answer), "row"))
