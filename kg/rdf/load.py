"""Fills the query store from the Turtle file.

Loading is most of a rebuild's cost. So where little has changed, the store starts as a copy of the
last one, made of hard links, and only the parts whose text differs are replaced.
"""

import json
import logging
import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pyoxigraph import NamedNode, RdfFormat, Store

from kg.rdf.vocabulary import NAMESPACES

log = logging.getLogger(__name__)

_DIGESTS_FILE = "parts.json"  # in the store's folder: the digest of each part that it holds
_LARGEST_PATCH = 0.2  # of the graph: deleting a triple costs more than loading one
_PATCHES_PER_MERGE = 4  # each leaves files that every look-up must search, until they are merged
_MOST_PATCHES = 15  # Oxigraph keeps the text of deleted triples, so now and then we start afresh
_DELETE_PARTS = """DELETE {{ ?subject ?p ?o }} WHERE {{
    {{ VALUES ?subject {{ {owners} }} ?subject ?p ?o }} UNION
    {{ VALUES ?owner {{ {owners} }} ?subject prov:wasDerivedFrom ?owner . ?subject ?p ?o }} UNION
    {{ VALUES ?owner {{ {owners} }}
       ?owner kg:makesClaim|kg:statesGap|kg:reports|void:classPartition|prov:wasAttributedTo
       ?subject . ?subject ?p ?o }}
}}"""


class Part(NamedTuple):
    """A stretch of the Turtle file: all about one paper or entity. No triple is in two parts."""

    owner: str
    digest: str
    offset: int
    size: int


def load_store(
    store: Path, turtle: Path, head: bytes, parts: Sequence[Part], base: str, previous: Path | None
) -> None:
    patches = 0
    if previous is not None:
        try:
            patches = _patch(store, turtle, head, parts, base, previous)
        except (OSError, RuntimeError, ValueError, KeyError, TypeError) as error:
            log.debug("The last store cannot be patched: %s", error)
    if not patches:
        shutil.rmtree(store, ignore_errors=True)
        target = Store(store)
        # In one call, or RocksDB would merge its files again and again as they arrive.
        target.bulk_load(path=turtle, format=RdfFormat.TURTLE, lenient=True)
        target.flush()
        target.optimize()
    digests = {part.owner: part.digest for part in parts}
    contents = {"head": head.decode(), "patches": patches, "digests": digests}
    (store / _DIGESTS_FILE).write_text(json.dumps(contents), encoding="ascii")


def _patch(
    store: Path, turtle: Path, head: bytes, parts: Sequence[Part], base: str, previous: Path
) -> int:
    """Patches a copy of the last store and returns its count of patches, or 0 to load afresh."""
    contents = json.loads((previous / _DIGESTS_FILE).read_bytes())
    patches = int(contents["patches"]) + 1
    stale: dict[str, str] = contents["digests"]
    changed = []
    for part in parts:
        if stale.get(part.owner) == part.digest:
            del stale[part.owner]
        else:
            changed.append(part)
    if (
        contents["head"] != head.decode()
        or patches > _MOST_PATCHES
        or len(stale) > _LARGEST_PATCH * len(parts)
        or sum(part.size for part in changed) > _LARGEST_PATCH * turtle.stat().st_size
    ):
        return 0
    shutil.copytree(
        previous, store, copy_function=_link_or_copy, ignore=shutil.ignore_patterns("LOG*")
    )
    target = Store(store)
    owners = [str(NamedNode(base + owner)) for owner in stale]
    for start in range(0, len(owners), 500):
        deletion = _DELETE_PARTS.format(owners=" ".join(owners[start : start + 500]))
        target.update(deletion, prefixes=NAMESPACES)
    target.bulk_load(head + _text_of(changed, turtle), RdfFormat.TURTLE, lenient=True)
    target.flush()
    if patches % _PATCHES_PER_MERGE == 0:
        target.optimize()
    return patches


def _link_or_copy(source: str, target: str) -> None:
    """Links a table file, which RocksDB never changes, and copies any other."""
    if source.endswith(".sst"):
        try:
            return os.link(source, target)
        except OSError:
            pass  # FAT and some network drives have no hard links
    shutil.copyfile(source, target)
    return None


def _text_of(parts: Sequence[Part], turtle: Path) -> bytes:
    texts = []
    with turtle.open("rb") as file:
        for part in parts:
            file.seek(part.offset)
            texts.append(file.read(part.size))
    return b"".join(texts)
