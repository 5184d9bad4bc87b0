"""What the names and papers in a correction refer to."""

from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cached_property

from kg.graph.lookup import Meaning, meant
from kg.graph.near import near_keys
from kg.graph.paper_names import paper_names, plain_paper_name
from kg.link.corrections.rules import Rule
from kg.link.names.lexicon import Lexicon
from kg.link.names.uses import Source, Use
from kg.link.things import Thing
from kg.link.titles import paper_label


class Selector:
    """Where a rule matches nothing, it selects nothing and adds a warning."""

    def __init__(self, sources: Sequence[Source], lexicon: Lexicon) -> None:
        self.warnings: list[str] = []
        self.thing_of: dict[Use, Thing] = {}
        self._sources, self._lexicon = sources, lexicon
        self._spelt: dict[str, list[Use]] = {}
        self._unknown: dict[tuple[str, str], str] = {}

    def index(self, things: Sequence[Thing]) -> None:
        for thing in things:
            for use in thing.uses:
                self.thing_of[use] = thing
                for key in {use.name.key, *(self._lexicon[name].key for name in use.entity.names)}:
                    self._spelt.setdefault(key, []).append(use)

    def learn(self, thing: Thing) -> None:
        """Later rules may call a thing by the label that a rule gave it."""
        self._spelt.setdefault(self._lexicon[thing.label].key, []).extend(thing.uses)

    def warn(self, rule: Rule, problem: str) -> None:
        self.warnings.append(f"{rule.place}: [[{rule.kind}]] {problem}")

    def withdraw_unknown(self, rule: Rule, name: str) -> bool:
        """Takes back the warning that the rule found nothing so named. False if there was none."""
        warning = self._unknown.get((rule.place, name))
        self.warnings = [other for other in self.warnings if other != warning]
        return warning is not None

    def papers(self, rule: Rule, names: Sequence[str]) -> list[Source]:
        found: list[Source] = []
        for name in names:
            plain = plain_paper_name(name)
            found += self._papers.get(plain, ())
            if plain not in self._papers:
                alike = [other for other in self._papers if other[:6] == plain[:6]]
                near = get_close_matches(plain, alike[:5000], n=1, cutoff=0.85)
                self.warn(rule, f'finds no paper "{name}".{_did_you_mean(near)}')
        return list(dict.fromkeys(found))

    def uses(self, rule: Rule, name: str, papers: Sequence[str]) -> list[Use]:
        """The entities of these papers that are so spelt, or whose node is."""
        spelt = self.spelt(name)
        direct, things = set(spelt), {self.thing_of[use] for use in spelt}
        found = []
        for source in self.papers(rule, papers):
            own = [use for use in source.uses if use in direct]
            own = own or [use for use in source.uses if self.thing_of.get(use) in things]
            if not own:
                near = self._near(name, source.uses)
                self.warn(rule, f'finds no "{name}" in {source.paper.id}.{near}')
            found += own
        return found

    def thing(self, rule: Rule, name: str, papers: Sequence[str] = ()) -> Thing | None:
        """Returns the node with this label or, failing that, the one that is most often so spelt.

        A label comes first because a rule often mends a stray node, which a command passes over for
        a commoner one. A build cannot ask, so it warns wherever a command would choose otherwise.
        """
        uses = self.uses(rule, name, papers) if papers else self.spelt(name)
        if not uses:
            if not papers:
                self.warn_unknown(rule, name)
            return None
        counts, key = Counter(self.thing_of[use] for use in uses), self._lexicon[name].key
        labelled = [thing for thing in counts if self._lexicon[thing.label].key == key]
        fitting = [thing for thing in labelled if thing.label == name] or labelled or list(counts)
        best = max(fitting, key=lambda thing: counts[thing])
        # In "RL" into "reinforcement learning", the first name can only mean the stray node.
        choices = fitting if rule.kind == "merge" and name in rule.name else list(counts)
        meanings = (Meaning(thing, thing.label, len(thing.uses)) for thing in choices)
        if len(fitting) > 1 or meant(name, meanings) != [best]:
            self.warn(
                rule,
                f'finds {len(choices)} things named "{name}", and took "{best.label}" as in '
                f"{best.uses[0].source.paper.id}. Name a paper to choose one.",
            )
        return best

    def spelt(self, name: str) -> list[Use]:
        uses = dict.fromkeys(self._spelt.get(self._lexicon[name].key, ()))
        return [use for use in uses if use in self.thing_of]

    def warn_unknown(self, rule: Rule, name: str) -> None:
        self.warn(rule, f'finds nothing named "{name}".{self._near(name)}')
        self._unknown[rule.place, name] = self.warnings[-1]

    def _near(self, name: str, among: Sequence[Use] | None = None) -> str:
        if among is None:
            uses = self._spelt
        else:
            uses = {self._lexicon[text].key: [use] for use in among for text in use.entity.names}
        key = self._lexicon[name].key
        keys = near_keys(
            key, ((other, len(each)) for other, each in uses.items() if other != key), 3
        )
        things = (self.thing_of.get(uses[other][0]) for other in keys if uses[other])
        return _did_you_mean(list(dict.fromkeys(thing.label for thing in things if thing)))

    @cached_property
    def _papers(self) -> dict[str, list[Source]]:
        papers: dict[str, list[Source]] = {}
        for source in self._sources:
            label = paper_label(source.paper, source.extraction)
            for name in paper_names(source.id, source.paper, label):
                papers.setdefault(name, []).append(source)
        return papers


def _did_you_mean(names: Sequence[str]) -> str:
    return " Did you mean " + " or ".join(f'"{name}"' for name in names) + "?" if names else ""
