"""Short labelled papers, made from the patterns of `sentences.txt` and the names of real labels.

A pattern is a sentence, `::`, and its relations: `A>B` outperforms, `A@D` evaluatedOn and `A+V`
buildsOn. A leading `F` makes it a finding. `[one|other]` is a choice. In braces stand

- an entity: `A` the paper's own, `B` a baseline, `V` a model that it runs on or attacks, `D` a
  dataset, and the metrics `M`, `C` (a cost) and `X` (of an attack). A digit makes another one;
- a result: `s` (a score) or `d` (a change), then its system, metric, dataset and baseline, or `-`;
- a word of `_WORDINGS`.

A star makes a list. The lists of one sentence are equally long, and match item by item.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product
from pathlib import Path

from kg.evaluate.labels import Labelled
from kg.records import (
    Entity,
    EntityType,
    Extraction,
    Mention,
    Paper,
    Relation,
    RelationType,
    Result,
    Role,
    Sentence,
    SentenceKind,
    replace,
)

_WORDINGS = {
    "We": "[{A}|{A}|{A}|Our method|Our approach|The proposed method|It|{Lead} {we}]",
    "we": "[{A}|{A}|{A}|our method|our approach|the proposed framework]",
    "Lead": "[Experiments show that|Extensive experiments demonstrate that|Empirically,|Notably,"
    "|Results indicate that|In our evaluation,|We show that|Under the same budget,]",
    "beats": "[|||significantly |consistently ][outperforms|outperforms|surpasses|beats|exceeds]",
    "reaches": "[achieves|achieves|reaches|attains|obtains|yields]",
}
_OPENING = (
    "[We|In this paper, we|To this end, we|Here we] [propose|introduce|present] {A}"
    "[|, a simple and effective approach|, a new framework|, which needs no extra training]."
)
_RELATIONS: dict[str, RelationType] = {">": "outperforms", "@": "evaluatedOn", "+": "buildsOn"}
_ROLES: dict[str, Role] = {"A": "introduces", "B": "comparesWith"}
_COST = re.compile(r"(?i)error|latency|cost|time|memory|loss|perplexity|flops|usage|fid|mse|mae")
_ATTACK_METRICS = ("attack success rate", "ASR", "success rate", "jailbreak success rate")
_CHOICE = re.compile(r"\[([^\[\]]*)\]")
_WORDING = re.compile(rf"\{{({'|'.join(_WORDINGS)})\}}")

Names = dict[str, list[tuple[str, EntityType]]]  # by an entity's letter


def generate(labelled: Iterable[Labelled], count: int) -> list[Labelled]:
    """Returns `count` papers, the same ones for the same labels."""
    lines = Path(__file__).with_name("sentences.txt").read_text(encoding="utf-8").splitlines()
    patterns = [line for line in lines if line and not line.startswith("#")]
    names, papers = _names(labelled), []
    for number in range(count):
        chance = random.Random(number)
        draft = _Draft(names, chance)
        draft.write(_OPENING, "contribution")
        for pattern in chance.sample(patterns, 2):
            text, _, relations = pattern.partition("::")
            draft.write(text.removeprefix("F "), "finding" if text[:2] == "F " else "result")
            draft.relate(relations.split())
        papers.append((Paper(f"generated-{number}", "", draft.text), draft.labels()))
    return papers


def _names(labelled: Iterable[Labelled]) -> Names:
    names: Names = defaultdict(list, X=[(name, "Metric") for name in _ATTACK_METRICS])
    for _, labels in labelled:
        metrics = {result.metric for result in labels.results}
        for index, entity in enumerate(labels.entities):
            name = min(entity.names, key=len, default="")
            coined = name[1:] != name[1:].lower() or any(map(str.isdigit, name))
            letters = ""
            if index in metrics:
                letters = "C" if _COST.search(name) else "M"
            elif entity.type == "Dataset":
                letters = "D"
            elif entity.role == "comparesWith":
                letters = "B"
            elif entity.type in ("Method", "Model") and coined and entity.role == "introduces":
                letters = "A"
            elif entity.type == "Model" and any(map(str.isdigit, name)):
                letters = "VB"
            for letter in letters if name else "":
                names[letter].append((name, entity.type))
    return names


class _Draft:
    def __init__(self, names: Names, chance: random.Random) -> None:
        self.text, self._names, self._chance = "", names, chance
        self._entities: list[tuple[str, EntityType, Role]] = []
        self._mentions: dict[int, list[Mention]] = defaultdict(list)
        self._keys: dict[str, int] = {}
        self._sentences: list[Sentence] = []
        self._relations: list[Relation] = []
        self._results: list[Result] = []
        self._items, self._unit = 2, "%"

    def write(self, pattern: str, kind: SentenceKind) -> None:
        """Adds a sentence. Only the paper's own method is the same as in the one before."""
        self._keys = {key: index for key, index in self._keys.items() if key == "A"}
        self._items = self._chance.choice((2, 2, 3, 3, 4))
        self._unit = self._chance.choice(("%", "%", "%", ""))
        while (expanded := self._expanded(pattern)) != pattern:
            pattern = expanded
        for sentence in re.split(r"(?<=[}\w]\.)(?<!vs\.) ", pattern.strip()):
            self.text += " " * bool(self.text)
            start = len(self.text)
            for place, part in enumerate(re.split(r"[{}]", sentence)):
                if place % 2:
                    self._write_list(part)
                else:
                    self.text += part
            self._sentences.append(Sentence(start, len(self.text), kind))

    def relate(self, relations: Sequence[str]) -> None:
        """Adds the last sentence's relations. Its subject is evaluated on its dataset."""
        if "D" in self._keys:
            relations = [*relations, *(f"{key}@D" for key in self._keys if self._is_subject(key))]
        for relation in relations:
            head, sign, tail = re.split(r"([>@+])", relation)
            for ends in product(self._listed(head), self._listed(tail)):
                link = Relation(self._entity(ends[0]), _RELATIONS[sign], self._entity(ends[1]))
                if link not in self._relations:
                    self._relations.append(link)

    def labels(self) -> Extraction:
        entities = (
            Entity((name,), kind, role, tuple(self._mentions[index]))
            for index, (name, kind, role) in enumerate(self._entities)
        )
        parts = self._sentences, entities, self._relations, self._results
        return Extraction(*map(tuple, parts))  # type: ignore[arg-type]

    def _is_subject(self, key: str) -> bool:
        return key[0] == ("A" if self._sentences[-1].kind == "result" else "V")

    def _expanded(self, pattern: str) -> str:
        pattern = _WORDING.sub(lambda word: _WORDINGS[word[1]], pattern)
        return _CHOICE.sub(lambda options: self._chance.choice(options[1].split("|")), pattern)

    def _listed(self, part: str) -> list[str]:
        numbers = range(1, 1 + (self._items if "*" in part else 1))
        return [part.replace("*", str(number)) for number in numbers]

    def _write_list(self, part: str) -> None:
        items = self._listed(part)
        last = self._chance.choice((" and ", ", and ")) if items[2:] else " and "
        for place, item in enumerate(items):
            self.text += "" if not place else last if place == len(items) - 1 else ", "
            if " " in item:
                self._write_result(*item.split())
            else:
                index, start = self._entity(item), len(self.text)
                self.text += self._entities[index][0]
                self._mentions[index].append(Mention("abstract", start, len(self.text)))

    def _write_result(self, kind: str, *slots: str) -> None:
        is_score = kind[0] == "s"
        number = self._chance.uniform(20, 99) if is_score else self._chance.uniform(1, 25)
        value = f"{number:.{self._chance.choice((0, 1, 1, 1, 2))}f}"
        start, end = len(self.text), len(self.text) + len(value)
        self.text += value + (self._unit or ("" if is_score else " points"))
        fillers = [None if key == "-" else self._entity(key) for key in slots]
        system, metric, dataset, baseline = (*fillers, None)[:4]
        result = Result(
            value, start, end, "score" if is_score else "change", system, metric, dataset
        )
        self._results.append(replace(result, baseline=baseline))

    def _entity(self, key: str) -> int:
        """Returns the index of a key's entity, which gets a name that the paper has not used."""
        if key not in self._keys:
            taken = {name.lower() for name, _, _ in self._entities}
            drawn = self._chance.choices(self._names[key[0]], k=20)
            name, kind = next((pair for pair in drawn if pair[0].lower() not in taken), drawn[0])
            self._keys[key] = len(self._entities)
            self._entities.append((name, kind, _ROLES.get(key[0], "uses")))
        return self._keys[key]
