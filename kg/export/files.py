"""Chooses the writer for each format of `kg export`."""

import logging
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from kg.export.abstracts import Abstracts, without_text
from kg.export.destination import destination
from kg.export.json_lines import write_json_lines
from kg.export.property_graph import edge_rows, node_rows
from kg.export.table import csv_lines
from kg.export.triples import write_triples
from kg.folder import GraphFolder
from kg.graph.records import LinkedPaper
from kg.graph.snapshot import Snapshot
from kg.rdf import formats

log = logging.getLogger(__name__)

Rows = Iterable[Sequence[object]]


def export_graph(folder: GraphFolder, format: str, path: Path | None, abstracts: Abstracts) -> None:
    """Writes the graph to the path or, with none, to standard output."""
    generation = folder.current()
    base = generation.settings.base
    with Snapshot(generation.snapshot) as snapshot:

        def papers() -> Iterator[LinkedPaper]:
            every = snapshot.papers()
            return map(without_text, every) if abstracts == "none" else every

        if format == "csv":
            nodes, edges = node_rows(snapshot, papers(), base), edge_rows(snapshot, papers(), base)
            return _write_tables(nodes, edges, path, folder)
        with destination(path, f"{format} export", folder) as out:
            if format in formats.TRIPLES:
                return write_triples(generation, format, out, abstracts, papers())
            if format == "jsonl":
                return write_json_lines(snapshot, papers(), base, out, abstracts)
            from kg.graph.graph_files import write_gexf, write_graphml
            from kg.graph.network import as_networkx

            write = write_gexf if format == "gexf" else write_graphml
            return write(as_networkx(snapshot, papers(), base), out)


def _write_tables(nodes: Rows, edges: Rows, path: Path | None, folder: GraphFolder) -> None:
    if path is None or str(path) == "-":
        sys.stdout.buffer.writelines(_encoded(edges))
        log.info("That is the table of edges. With -o FOLDER, you get the nodes as well.")
        return
    if path.suffix.lower() == ".csv" and not path.is_dir():
        node_path, edge_path = path.with_name(f"{path.stem}.nodes.csv"), path
    else:
        node_path, edge_path = path / "nodes.csv", path / "edges.csv"
    with (
        destination(edge_path, "table of edges", folder) as edge_file,
        destination(node_path, "table of nodes", folder) as node_file,
    ):
        node_file.writelines(_encoded(nodes))
        edge_file.writelines(_encoded(edges))
    log.info("The nodes are in %s, and the edges in %s.", node_path, edge_path)


def _encoded(rows: Rows) -> Iterator[bytes]:
    return (line.encode(errors="replace") for line in csv_lines(rows))
