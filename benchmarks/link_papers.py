"""Extracted papers for the benchmarks of linking."""

import gzip
import json
from itertools import count, islice
from pathlib import Path

from kg.folder import GraphFolder
from kg.graph.thesaurus.reading import shipped_thesaurus
from kg.library.database import open_library
from kg.library.extractions import extraction_from, stored_extractions, text_key
from kg.library.papers import merge_library
from kg.link import linker
from kg.record_json import extraction_from_json, paper_from_json
from kg.records import replace

HELP = "a graph's folder, or JSON Lines in the shape of `kg extract`, such as labels"


def link(papers):
    return linker.link(papers, thesaurus=shipped_thesaurus())


def load(paths):
    papers = {}
    for path in map(Path, paths):
        if path.is_dir():
            papers |= {paper[0]: paper for paper in _as_extracted(GraphFolder(path))}
            continue
        with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as lines:
            for row in map(json.loads, lines):
                papers[row["id"]] = (row["id"], paper_from_json(row), extraction_from_json(row))
    return list(papers.values())


def _as_extracted(folder):
    """An export would not do: linking has merged the entities of each paper there."""
    with open_library(folder.library) as library:
        library.migrate()
        model = library.settings.model_id
        stored = stored_extractions(library, model)
        for merged in merge_library(library).papers:
            if (key := text_key((merged.paper.title, merged.paper.abstract))) in stored:
                yield merged.identity, merged.paper, extraction_from(stored[key])


def enlarged(papers, size):
    """Copies of the papers. Each copy has its own rare names, as a larger corpus would."""
    seen, common = set(), set()
    for _, _, found in papers:
        names = {entity.names[0].lower() for entity in found.entities}
        common |= seen & names
        seen |= names

    def renamed(entity, copy):
        if entity.names[0].lower() in common:
            return entity
        mark = "".join(chr(ord("a") + int(digit)) for digit in str(copy))
        return replace(
            entity, names=(entity.names[0][:2] + mark + entity.names[0][2:], *entity.names[1:])
        )

    def copies():
        yield from papers
        for copy in count():
            for identity, paper, found in papers:
                entities = tuple(renamed(entity, copy) for entity in found.entities)
                yield f"{identity}-{copy}", paper, replace(found, entities=entities)

    return list(islice(copies(), size))
