"""One node for each institution: by its ROR or OpenAlex id, and else by its name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from kg.graph.iris import slug
from kg.graph.records import Institution
from kg.read.details.iris import ROR, registry
from kg.records import Organization, Paper

_SMALL_WORDS = frozenset("the of for and at in de del di da du der des la le fur".split())
# Web of Science shortens these, so that "Univ Cambridge" is the "University of Cambridge".
_SHORTENED = re.compile(r"(univ|inst|technol|acad|sci|hosp|coll(?=ege)|polytech|lab(?=orat)).*")
_CONTRACTED = {"natl": "national", "ctr": "center", "centre": "center", "res": "research"}


class Institutions:
    """The institutions of some papers. A bare name joins one with an id, if only one has it."""

    def __init__(self, papers: Iterable[Paper]) -> None:
        named = Counter(place for paper in papers for place in _places(paper))
        node_of_iri = _nodes_of_iris(named)
        self._node_of = {place: node_of_iri[place.ids[0]] for place in named if place.ids}
        identified = defaultdict(set)
        for place, node in self._node_of.items():
            identified[_key(place.name)].add(node)
        for place in named.keys() - self._node_of.keys():
            nodes = identified.get(key := _key(place.name), ())
            self._node_of[place] = min(nodes) if len(nodes) == 1 else f"organization/{key}"
        members = defaultdict(list)
        # A registry's name is the label, or else the one that is least shortened.
        for place in sorted(named, key=lambda p: (not p.ids, p.name.isupper(), -len(p.name), p)):
            members[self._node_of[place]].append(place)
        self.nodes = [_institution(node, members[node]) for node in sorted(members)]

    def of(self, places: Iterable[Organization]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self._node_of[place] for place in places))

    def of_paper(self, paper: Paper) -> tuple[str, ...]:
        return self.of(_places(paper)) if paper.authorships or paper.organizations else ()


def _places(paper: Paper) -> Iterator[Organization]:
    for authorship in paper.authorships:
        yield from authorship.organizations
    yield from paper.organizations


def _nodes_of_iris(places: Iterable[Organization]) -> dict[str, str]:
    """Returns a node for each outside IRI. Those that a record gives together are one's."""
    if not (together := [(place.ids[0], iri) for place in places for iri in place.ids]):
        return {}
    import networkx as nx  # slow to load, and most records have no ids

    nodes: dict[str, str] = {}
    for iris in nx.connected_components(nx.Graph(together)):
        main = min(iris, key=lambda iri: (not iri.startswith(ROR), iri))
        name = f"{registry(main).removesuffix('.org')}-{main.rpartition('/')[2].lower()}"
        nodes |= dict.fromkeys(iris, f"organization/{name}")
    return nodes


def _key(name: str) -> str:
    words = [word for word in slug(name).replace(".", "").split("-") if word not in _SMALL_WORDS]
    short = (m[1] if (m := _SHORTENED.match(w)) else _CONTRACTED.get(w, w) for w in words)
    return "-".join(filter(None, short)) or slug(name)


def _institution(node: str, places: list[Organization]) -> Institution:
    iris = sorted({iri for place in places for iri in place.ids})
    label, *spellings = dict.fromkeys(place.name for place in places if place.name) or iris[:1]
    return Institution(node, label, tuple(spellings), tuple(iris))
