"""The papers in the shape that `kg extract` prints, with each entity's node."""

import json
from collections.abc import Iterable
from typing import Any, BinaryIO

from kg.export.abstracts import Abstracts
from kg.extract.printed import printed
from kg.graph.evidence import relation_sentence, result_sentence, role_sentence, sentence_text
from kg.graph.records import LinkedPaper
from kg.graph.snapshot import Snapshot
from kg.records import CLAIM_KINDS


def write_json_lines(
    snapshot: Snapshot,
    papers: Iterable[LinkedPaper],
    base: str,
    out: BinaryIO,
    abstracts: Abstracts,
) -> None:
    nodes, themes = snapshot.nodes(), snapshot.themes()
    theme_of = dict(zip(nodes, themes.labels(themes.of_node), strict=True))
    for linked, theme in zip(papers, themes.labels(themes.of_paper), strict=True):
        line = printed(linked.paper, linked.extraction)
        line |= {"iri": base + linked.id, "theme": theme}
        for entity, node in zip(line["entities"], linked.nodes, strict=True):
            entity |= {"id": base + node, "label": nodes[node].label, "theme": theme_of[node]}
        if abstracts == "cited":
            _keep_cited_sentences(line, linked)
        out.write(json.dumps(line, ensure_ascii=False).encode(errors="backslashreplace") + b"\n")


def _keep_cited_sentences(line: dict[str, Any], linked: LinkedPaper) -> None:
    found = linked.extraction
    cited = {role_sentence(linked, index) for index in range(len(found.entities))}
    cited |= {relation_sentence(linked, relation) for relation in found.relations}
    cited |= {result_sentence(found, result) for result in found.results}
    line["abstract"] = ""
    for index, sentence in enumerate(line["sentences"]):
        if index in cited or sentence["kind"] in CLAIM_KINDS | {"gap"}:
            sentence["text"] = sentence_text(linked, index)
