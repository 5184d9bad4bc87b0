"""The occurrences that share a wording, and evidence that two such groups are one."""

from collections import Counter
from dataclasses import dataclass

from kg.graph.thesaurus.concepts import Concept
from kg.link.names.lexicon import Name
from kg.link.names.occurrences import Occurrence
from kg.records import EntityType


@dataclass(slots=True, eq=False)
class Group:
    name: Name
    occurrences: list[Occurrence]
    type: EntityType
    concept: Concept | None = None
    key: str = ""  # the `node_key` of its occurrences

    @property
    def rank(self) -> tuple[bool, int, int, str]:
        return self.concept is None, -len(self.occurrences), len(self.key), self.key

    @property
    def is_coined(self) -> bool:
        """Says whether only its introducers name it, so that a like name elsewhere is another."""
        is_open = self.concept is None and self.type != "Dataset"
        return is_open and all(o.introduces for o in self.occurrences)

    @property
    def is_plural(self) -> bool:
        return any(o.name.text.endswith("s") != o.name.key.endswith("s") for o in self.occurrences)

    @property
    def abbreviation(self) -> str | None:
        """Returns the key of the abbreviation that its papers define most often."""
        keys = Counter(short.key for o in self.occurrences for short in o.shorts if short.compact)
        return max(keys, key=lambda key: keys[key], default=None)

    def papers_shared_with(self, other: "Group") -> int:
        """Returns how many papers hold the two to be separate entities."""
        return len({o.document for o in self.occurrences} & {o.document for o in other.occurrences})


# Two groups, why they are one ("{}" stands for the commoner), and the doubt.
Evidence = tuple[Group, Group, str, float]


def differ_as_means_and_object(a: Group, b: Group) -> bool:
    """Says whether they differ as "LLM-based evaluation" and the task "LLM evaluation" do."""
    by_means = [group.name.words[-2:-1] in (("based",), ("driven",)) for group in (a, b)]
    return sum(by_means) == 1 and (b if by_means[0] else a).type == "Task"
