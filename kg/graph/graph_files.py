"""GraphML and GEXF, for Gephi and Cytoscape."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any, BinaryIO

import networkx as nx

_NOT_XML = re.compile("[^\t\n\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
# Sentences would make up most of the file, and `type` is an edge's direction in GEXF and Gephi.
_EDGE_ATTRIBUTES = ("year", "confidence")


def write_graphml(network: nx.MultiDiGraph[str], out: BinaryIO) -> None:
    nx.write_graphml(_flat(network), out)


def write_gexf(network: nx.MultiDiGraph[str], out: BinaryIO) -> None:
    nx.write_gexf(_flat(network), out)


def _flat(network: nx.MultiDiGraph[str]) -> nx.MultiDiGraph[str]:
    """Returns a copy with only the values that both formats hold, and a unique key an edge."""
    flat: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    for node, data in network.nodes(data=True):
        flat.add_node(node, **_plain(data | {"name": data["label"]}))  # Cytoscape shows `name`
    for number, (head, tail, data) in enumerate(network.edges(data=True)):
        kept = {name: data[name] for name in _EDGE_ATTRIBUTES}
        kept |= {
            "label": data["type"],
            "interaction": data["type"],
            "weight": float(data["weight"]),
        }
        flat.add_edge(head, tail, f"e{number}", **_plain(kept))
    return flat


def _plain(data: Mapping[str, Any]) -> dict[str, Any]:
    plain = {}
    for name, value in data.items():
        value = "; ".join(value) if isinstance(value, tuple) else value
        if value is not None and value != "":
            plain[name] = _NOT_XML.sub(" ", value) if isinstance(value, str) else value
    return plain
