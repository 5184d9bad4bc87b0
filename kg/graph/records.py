"""The linked graph as records. RDF, networkx, the explorer and trends are all made from these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from msgspec import Struct

from kg.graph.thesaurus.concepts import NO_THESAURUS, Thesaurus
from kg.records import EntityType, Extraction, Paper, Relation


class Node(Struct, frozen=True, array_like=True, gc=False):
    """One entity, across all the papers that name it."""

    id: str  # its IRI after the base, such as "entity/reinforcement-learning"
    label: str
    type: EntityType
    spellings: tuple[str, ...] = ()  # other than the label, the commonest first
    variant_of: str | None = None  # id of its family's node
    introduced_by: str | None = None  # id of a paper
    broader: tuple[str, ...] = ()  # ids of the nodes directly above it, its family's included
    same_as: tuple[str, ...] = ()  # its IRIs in other graphs
    unnamed: bool = False  # it only stands above others: no paper names it or a variant of it


@dataclass(frozen=True, slots=True)
class LinkedPaper:
    """A paper with what is believed of it, after corrections and the least confidence."""

    id: str  # its IRI after the base, such as "paper/arxiv-2106.09685"
    label: str  # its title, or a readable stand-in
    paper: Paper
    extraction: Extraction
    nodes: tuple[str, ...]  # the node id of each of `extraction.entities`; none occurs twice
    unsure: tuple[Relation, ...] = ()  # under the least confidence: no facts, but worth a look
    authors: tuple[str, ...] = ()  # ids, in the paper's order; "Anonymous" has none
    institutions: tuple[str, ...] = ()  # ids
    cites: tuple[str, ...] = ()  # ids of papers

    @property
    def was_read(self) -> bool:
        """Says whether it has an abstract that extraction did not skip."""
        return bool(self.paper.abstract) and not self.extraction.skipped


class Author(Struct, frozen=True, array_like=True, gc=False):
    """One person across their papers, or a team that signs as one."""

    id: str  # its IRI after the base, such as "author/orcid-0000-0002-1825-0097"
    label: str
    spellings: tuple[str, ...] = ()  # other than the label
    iris: tuple[str, ...] = ()  # at ORCID, OpenAlex and other services
    institutions: tuple[str, ...] = ()  # ids, that of the most papers first
    papers: tuple[int, ...] = ()  # their places in order of id
    is_group: bool = False


class Institution(Struct, frozen=True, array_like=True, gc=False):
    id: str  # its IRI after the base, such as "organization/ror-04tnbqb63"
    label: str
    spellings: tuple[str, ...] = ()
    iris: tuple[str, ...] = ()  # at ROR and OpenAlex


class Reason(Struct, frozen=True, array_like=True, gc=False):
    """Why a spelling belongs to a node, where that takes more than case, hyphens and plurals."""

    node: str
    spelling: str
    why: str
    papers: tuple[str, ...]  # ids of the papers that joined the node in this way
    doubt: float = 0.0  # from 0, beyond doubt, to 1, a guess


@dataclass(frozen=True, slots=True)
class OwnTopic:
    """A topic that the user defines: the papers on any of its names, or with any of its words."""

    label: str
    names: Sequence[str] = ()
    words: Sequence[str] = ()  # words or phrases of a title or abstract


@dataclass(frozen=True, slots=True)
class Graph:
    nodes: Mapping[str, Node]  # by id, in order of id
    papers: Sequence[LinkedPaper]  # in order of id
    reasons: Sequence[Reason] = ()
    warnings: Sequence[str] = ()  # corrections that matched nothing
    thesaurus: Thesaurus = field(default=NO_THESAURUS, compare=False, repr=False)  # as corrected
    own_topics: Sequence[OwnTopic] = ()
    authors: Sequence[Author] = ()  # in order of id
    institutions: Sequence[Institution] = ()  # in order of id


@dataclass(frozen=True, slots=True)
class Theme:
    heading: Sequence[str]  # the label of one entity, or two where neither speaks for it alone
    rest: Sequence[str]  # the labels that complete its name
    entities: Sequence[int]  # numbers of nodes: those in its name, then its most distinctive others

    @property
    def label(self) -> str:
        return ", ".join([*self.heading, *self.rest])


@dataclass(frozen=True, slots=True)
class Themes:
    """A node or a paper is in one theme at most. Both go by their place in order of id."""

    themes: Sequence[Theme]  # that of the most papers first
    of_node: Sequence[int]  # indexes `themes`; -1 for none
    of_paper: Sequence[int]

    def labels(self, places: Sequence[int]) -> list[str | None]:
        """Returns the theme's label for each place of `of_node` or `of_paper`; None for none."""
        labels = [*(theme.label for theme in self.themes), None]
        return [labels[place] for place in places]
