"""The uses that share a wording, and evidence that two such groups are one."""

from collections import Counter
from dataclasses import dataclass

from kg.link.names.lexicon import Name
from kg.link.names.uses import Use
from kg.records import EntityType

_CONFUSED = ({"Method", "Model"}, {"Method", "Concept"}, {"Method", "Task"}, {"Task", "Concept"},
             {"Metric", "Concept"}, {"Model", "Concept"})  # fmt: skip


@dataclass(slots=True, eq=False)
class Group:
    name: Name
    uses: list[Use]
    type: EntityType

    @property
    def rank(self) -> tuple[int, int, str]:
        return -len(self.uses), len(self.name.key), self.name.key

    @property
    def is_coined(self) -> bool:
        """Only its makers name it, so a similar name in another paper is another thing."""
        return self.type != "Dataset" and all(use.entity.role == "introduces" for use in self.uses)

    @property
    def is_plural(self) -> bool:
        return any(use.name.text.endswith("s") != use.name.key.endswith("s") for use in self.uses)

    @property
    def abbreviation(self) -> str | None:
        """The key of the one that its papers define most often."""
        keys = Counter(short.key for use in self.uses for short in use.shorts if short.compact)
        return max(keys, key=lambda key: keys[key], default=None)

    def papers_shared_with(self, other: "Group") -> int:
        """How many papers hold the two to be separate entities."""
        return len({use.source for use in self.uses} & {use.source for use in other.uses})


# Two groups, why they are one ("{}" stands for the commoner), and the doubt.
Evidence = tuple[Group, Group, str, float]


def differ_as_means_and_object(a: Group, b: Group) -> bool:
    """LLM-based evaluation is done by an LLM, and the task of LLM evaluation is done to one."""
    by_means = [group.name.words[-2:-1] in (("based",), ("driven",)) for group in (a, b)]
    return sum(by_means) == 1 and (b if by_means[0] else a).type == "Task"


def akin(one: EntityType, other: EntityType) -> bool:
    """Two papers may well give these two types to one thing."""
    return one == other or {one, other} in _CONFUSED
