"""What the names and papers in a correction refer to."""

from collections import Counter
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from functools import cached_property

from kg.graph.lookup import Meaning, meant
from kg.graph.near import near_keys
from kg.library.paper_names import plain_paper_name
from kg.link.corrections.rules import Corrections, Rule
from kg.link.drafts import DraftNode
from kg.link.names.documents import Document
from kg.link.names.lexicon import Lexicon
from kg.link.names.occurrences import Occurrence


class Selector:
    """Finds what a rule names. Where nothing matches, it selects nothing and adds a warning."""

    def __init__(self, documents: Sequence[Document], lexicon: Lexicon) -> None:
        self.warnings: list[str] = []
        self.node_of: dict[Occurrence, DraftNode] = {}
        self._documents, self._lexicon = documents, lexicon
        self._nodes: Sequence[DraftNode] = ()
        self._spelt: dict[str, list[Occurrence]] = {}
        self._unknown: dict[tuple[str, str], str] = {}

    def index(self, nodes: Sequence[DraftNode], rules: Corrections) -> list[DraftNode]:
        """Returns the nodes that the rules name, and notes their occurrences. It opens no other."""
        texts = {text for r in rules for text in (*r.name, r.into, r.head, r.tail, r.label) if text}
        keys = {self._lexicon[text].key for text in texts}
        named = [node for node in nodes if not keys.isdisjoint(self._keys(node))]
        self._nodes = nodes
        self.node_of = {o: node for node in named for o in node.occurrences}
        for o in self.node_of:
            for key in keys & {o.name.key, *[self._lexicon[text].key for text in o.spellings]}:
                self._spelt.setdefault(key, []).append(o)
        for node in named:  # a concept answers to its names even if no paper writes them
            for key in filter(keys.__contains__, self._keys(node)):
                self._spelt.setdefault(key, list(node.occurrences))
        for node in named:
            is_named = node.concept and self._lexicon[node.label].key in self._spelt
            if is_named and all(self.node_of[o] is not node for o in self.spelt(node.label)):
                self.learn(node)
        return named

    def learn(self, node: DraftNode) -> None:
        """Lets later rules call a node by the label that a rule gave it."""
        self._spelt.setdefault(self._lexicon[node.label].key, []).extend(node.occurrences)

    def warn(self, rule: Rule, problem: str) -> None:
        self.warnings.append(f"{rule.place}: [[{rule.kind}]] {problem}")

    def withdraw_unknown(self, rule: Rule, name: str) -> bool:
        """Takes back the warning that the rule found nothing so named. False if there was none."""
        warning = self._unknown.get((rule.place, name))
        self.warnings = [other for other in self.warnings if other != warning]
        return warning is not None

    def papers(self, rule: Rule, names: Sequence[str]) -> list[Document]:
        found: list[Document] = []
        for name in names:
            plain = plain_paper_name(name)
            found += self._papers.get(plain, ())
            if plain not in self._papers:
                alike = [other for other in self._papers if other[:6] == plain[:6]]
                near = get_close_matches(plain, alike[:5000], n=1, cutoff=0.85)
                self.warn(rule, f'finds no paper "{name}".{_did_you_mean(near)}')
        return list(dict.fromkeys(found))

    def occurrences(self, rule: Rule, name: str, papers: Sequence[str]) -> list[Occurrence]:
        """Returns the entities of these papers that are so spelt, or whose node is."""
        spelt = self.spelt(name)
        direct, nodes = set(spelt), {self.node_of[o] for o in spelt}
        found = []
        for document in self.papers(rule, papers):
            own = [o for o in document.occurrences if o in direct]
            own = own or [o for o in document.occurrences if self.node_of.get(o) in nodes]
            if not own:
                near = self._near(name, self._written_in(document))
                self.warn(rule, f'finds no "{name}" in {document.given_id}.{near}')
            found += own
        return found

    def node(self, rule: Rule, name: str, papers: Sequence[str] = ()) -> DraftNode | None:
        """Returns the node with this label or, failing that, the one that is most often so spelt.

        A label comes first because a rule often mends a stray node, which a command passes over for
        a commoner one. A build cannot ask, so it warns wherever a command would choose otherwise.
        """
        occurrences = self.occurrences(rule, name, papers) if papers else self.spelt(name)
        if not occurrences:
            if not papers:
                self.warn_unknown(rule, name)
            return None
        counts, key = Counter(self.node_of[o] for o in occurrences), self._lexicon[name].key
        labelled = [node for node in counts if self._lexicon[node.label].key == key]
        fitting = [node for node in labelled if node.label == name] or labelled or list(counts)
        best = max(fitting, key=lambda node: counts[node])
        # In "RL" into "reinforcement learning", the first name can only mean the stray node.
        choices = fitting if rule.kind == "merge" and name in rule.name else list(counts)
        meanings = (
            Meaning(node, node.label, len(node.occurrences) if node in labelled else counts[node])
            for node in choices
        )
        if len(fitting) > 1 or meant(name, meanings) != [best]:
            self.warn(
                rule,
                f'finds {len(choices)} things named "{name}", and took "{best.label}" as in '
                f"{best.occurrences[0].document.given_id}. Name a paper to choose one.",
            )
        return best

    def spelt(self, name: str) -> list[Occurrence]:
        occurrences = dict.fromkeys(self._spelt.get(self._lexicon[name].key, ()))
        return [o for o in occurrences if o in self.node_of]

    def warn_unknown(self, rule: Rule, name: str) -> None:
        self.warn(rule, f'finds nothing named "{name}".{self._near(name, self._labels())}')
        self._unknown[rule.place, name] = self.warnings[-1]

    def _near(self, name: str, names: Mapping[str, tuple[str, int]]) -> str:
        """Suggests other names, which are given by their keys with their numbers of papers."""
        key = self._lexicon[name].key
        keys = near_keys(
            key, ((other, each[1]) for other, each in names.items() if other != key), 3
        )
        return _did_you_mean(list(dict.fromkeys(names[other][0] for other in keys)))

    def _written_in(self, document: Document) -> dict[str, tuple[str, int]]:
        texts = (text for o in document.occurrences for text in o.spellings)
        return {self._lexicon[text].key: (text, 1) for text in texts}

    def _labels(self) -> dict[str, tuple[str, int]]:
        """Returns for each key the largest node that is so spelt, as the rules have left it."""
        nodes = sorted(self._nodes, key=lambda node: len(node.occurrences))
        found = {key: node for node in nodes for key in self._keys(node)}
        firsts = ((key, o) for key, spelt in self._spelt.items() for o in spelt[:1])
        found |= {key: self.node_of[o] for key, o in firsts if o in self.node_of}
        return {key: (n.label, size) for key, n in found.items() if (size := len(n.occurrences))}

    def _keys(self, node: DraftNode) -> Sequence[str]:
        if not node.concept:
            return node.traits.spelt
        return [*node.traits.spelt, *(self._lexicon[name].key for name in node.concept.names)]

    @cached_property
    def _papers(self) -> dict[str, list[Document]]:
        papers: dict[str, list[Document]] = {}
        for document in self._documents:
            for name in document.names:
                papers.setdefault(name, []).append(document)
        return papers


def _did_you_mean(names: Sequence[str]) -> str:
    return " Did you mean " + " or ".join(f'"{name}"' for name in names) + "?" if names else ""
