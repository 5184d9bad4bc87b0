"""`kg export`: the writer for each format."""

import logging
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from kg.export.cells import csv_lines
from kg.export.destination import destination
from kg.export.json_lines import write_json_lines
from kg.export.property_graph import edge_rows, node_rows
from kg.export.triples import write_triples
from kg.folder import GraphFolder
from kg.graph.snapshot import Snapshot
from kg.rdf import formats

log = logging.getLogger(__name__)


def export_graph(folder: GraphFolder, format: str, path: Path | None, *, abstracts: bool) -> None:
    """With no path, writes to standard output."""
    generation = folder.current()
    base = generation.settings.base
    if format in formats.TRIPLES:
        with destination(path, f"{format} export", folder) as out:
            return write_triples(generation, format, out, abstracts=abstracts)
    with Snapshot(generation.snapshot) as snapshot:
        if format == "csv":
            return _write_tables(snapshot, base, path, folder)
        with destination(path, f"{format} export", folder) as out:
            if format == "jsonl":
                return write_json_lines(snapshot, base, out, abstracts=abstracts)
            from kg.graph.graph_files import write_gexf, write_graphml

            write = write_gexf if format == "gexf" else write_graphml
            return write(snapshot.graph(), base, out)


def _write_tables(snapshot: Snapshot, base: str, path: Path | None, folder: GraphFolder) -> None:
    if path is None or str(path) == "-":
        sys.stdout.buffer.writelines(_encoded(edge_rows(snapshot, base)))
        log.info("That is the table of edges. With -o FOLDER, you get the nodes as well.")
        return
    if path.suffix.lower() == ".csv" and not path.is_dir():
        nodes, edges = path.with_name(f"{path.stem}.nodes.csv"), path
    else:
        nodes, edges = path / "nodes.csv", path / "edges.csv"
    with (
        destination(edges, "table of edges", folder) as edge_file,
        destination(nodes, "table of nodes", folder) as node_file,
    ):
        node_file.writelines(_encoded(node_rows(snapshot, base)))
        edge_file.writelines(_encoded(edge_rows(snapshot, base)))
    log.info("The nodes are in %s, and the edges in %s.", nodes, edges)


def _encoded(rows: Iterable[Sequence[object]]) -> Iterator[bytes]:
    return (line.encode(errors="replace") for line in csv_lines(rows))
