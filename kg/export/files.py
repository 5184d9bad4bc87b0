"""`kg export`: the writer for each format."""

import logging
from collections.abc import Iterable, Sequence
from pathlib import Path

from kg.export.cells import csv_lines
from kg.export.destination import destination
from kg.export.json_lines import write_json_lines
from kg.export.property_graph import EDGE_HEADER, NODE_HEADER, edge_rows, node_rows
from kg.export.triples import write_triples
from kg.folder import GraphFolder
from kg.graph.snapshot import Snapshot
from kg.library.protection import refuse_a_stranger
from kg.rdf import formats

log = logging.getLogger(__name__)


def export_graph(folder: GraphFolder, format: str, path: Path | None, *, abstracts: bool) -> None:
    """With no path, writes to standard output."""
    generation = folder.current()
    base = generation.settings.base
    if format in formats.TRIPLES:
        with destination(path) as out:
            return write_triples(generation, format, out, abstracts=abstracts)
    with Snapshot(generation.snapshot) as snapshot:
        if format == "csv":
            return _write_tables(snapshot, base, path)
        with destination(path) as out:
            if format == "jsonl":
                return write_json_lines(snapshot, base, out, abstracts=abstracts)
            from kg.graph.graph_files import write_gexf, write_graphml

            write = write_gexf if format == "gexf" else write_graphml
            return write(snapshot.graph(), base, out)


def _write_tables(snapshot: Snapshot, base: str, path: Path | None) -> None:
    def write(rows: Iterable[Sequence[object]], target: Path | None) -> None:
        with destination(target) as out:
            out.writelines(line.encode(errors="replace") for line in csv_lines(rows))

    if path is None or str(path) == "-":
        write(edge_rows(snapshot, base), None)
        log.info("That is the table of edges. With -o FOLDER, you get the nodes as well.")
        return
    if path.suffix.lower() == ".csv" and not path.is_dir():
        nodes, edges = path.with_name(f"{path.stem}.nodes.csv"), path
    else:
        nodes, edges = path / "nodes.csv", path / "edges.csv"
    for table, header in ((nodes, NODE_HEADER), (edges, EDGE_HEADER)):
        if table != path:
            refuse_a_stranger(table, "".join(csv_lines([header])).encode())
    write(node_rows(snapshot, base), nodes)
    write(edge_rows(snapshot, base), edges)
    log.info("The nodes are in %s, and the edges in %s.", nodes, edges)
