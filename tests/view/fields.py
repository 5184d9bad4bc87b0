"""Small made-up fields of research to draw."""

import json
import random
import re
import zlib
from base64 import b64decode

from kg.graph.snapshot import Snapshot
from kg.graph.storing.whole import write_snapshot
from kg.link.linker import link
from kg.records import Entity, Extraction, Mention, Paper, Relation, Sentence

HOSTILE = "</script><img src=x onerror=alert(1)><!-- {{ 7*7 }} & href"


def written(id, title, sentences, entities, relations=(), **metadata):
    """`sentences` are (kind, text), `entities` ("name|other name", type, role) and `relations`
    (head, type, tail, sentence, confidence)."""
    abstract = " ".join(text for _, text in sentences)
    spans = [(abstract.index(text), len(text), kind) for kind, text in sentences]

    def entity(spellings, type, role):
        names = spellings.split("|")
        pattern = rf"(?<![\w-])(?:{'|'.join(map(re.escape, names))})(?![\w-])"
        mentions = [
            Mention(field, *found.span())
            for field, text in (("title", title), ("abstract", abstract))
            for found in re.finditer(pattern, text)
        ]
        return Entity(tuple(names), type, role, tuple(mentions))

    return Paper(id, title, abstract, **metadata), Extraction(
        tuple(Sentence(start, start + length, kind) for start, length, kind in spans),
        tuple(entity(*parts) for parts in entities),
        tuple(Relation(h, kind, t, sure, sentence) for h, kind, t, sentence, sure in relations),
    )


def small_field():
    rl = "reinforcement learning|RL"
    return [
        written(
            "kite",
            "Kite: planning with rewards",
            [
                ("background", "Agents 𝒜 have long used reinforcement learning (RL)."),
                ("gap", "Nobody cites this sentence."),
                ("contribution", "We propose Kite, which extends RL."),
                ("result", "With 𝒜 fixed, Kite beats Heron on MazeBench."),
            ],
            [
                ("Kite", "Method", "introduces"),
                (rl, "Method", "uses"),
                ("Heron", "Method", "comparesWith"),
                ("MazeBench", "Dataset", "uses"),
            ],
            [(0, "buildsOn", 1, 2, 0.9), (0, "outperforms", 2, 3, 0.6)],
            year=2024,
            venue="ICML",
            authors=("A. Vole",),
            url="https://example.org/kite",
            code=("https://example.org/kite/code",),
        ),
        written(
            "heron",
            "Heron searches mazes",
            [("contribution", "We present Heron, trained by reinforcement learning on MazeBench.")],
            [
                ("Heron", "Method", "introduces"),
                ("reinforcement learning", "Method", "uses"),
                ("MazeBench", "Dataset", "uses"),
            ],
            [(0, "evaluatedOn", 2, 0, 0.95)],
            year=2022,
            venue="NeurIPS",
        ),
        written(
            "wren",
            "Wren tunes small models",
            [("contribution", "We introduce Wren, which tunes Qwen3-8B and Qwen3 on MazeBench.")],
            [
                ("Wren", "Method", "introduces"),
                ("Qwen3-8B", "Model", "uses"),
                ("Qwen3", "Model", "uses"),
                ("MazeBench", "Dataset", "uses"),
            ],
            year=2025,
            venue="ICML",
        ),
        written(
            "finch",
            "Finch translates",
            [("contribution", "We release Finch, which tests Qwen3-32B on translation.")],
            [
                ("Finch", "Dataset", "introduces"),
                ("Qwen3-32B", "Model", "uses"),
                ("translation", "Task", "uses"),
            ],
            year=2025,
            venue="ACL",
        ),
    ]


def hostile_paper():
    return written(
        "hostile",
        f"=SUM(1) {HOSTILE}",
        [("contribution", f'@We propose {HOSTILE}, "quoted"\x08 too.')],
        [(HOSTILE, "Method", "introduces")],
        venue=HOSTILE,
        authors=(HOSTILE,),
        url="javascript:alert(1)",
        code=("data:text/html,x", "https://example.org/a?b=<c>"),
    )


AREAS = ("amber", "basalt", "cobalt", "dune")
_THINGS = ("search", "pruning", "parsing", "ranking", "tracking", "routing", "coding", "sampling")
_KINDS = ("deep", "sparse", "robust", "online", "causal")


def large_field(size=240):
    """Four areas, a hub that most papers name, and in each paper one method of its own."""
    chance = random.Random(0)
    papers = []
    for number in range(size):
        area = AREAS[number % len(AREAS)]
        names = [f"{kind} {area} {thing}" for thing in _THINGS for kind in _KINDS]
        used = list(dict.fromkeys(chance.choices(names, range(len(names), 0, -1), k=5)))
        used += ["large language models"] * (number % 5 > 0)
        own = "Zo" + "".join(chr(97 + int(digit)) for digit in f"{number:03}") + "x"
        text = f"We propose {own}, with {', '.join(used)}."
        filler = f"Its checksum is {chance.randbytes(120).hex()}."
        papers.append(
            written(
                f"p{number}",
                f"Study {number} of {area}",
                [("contribution", text), ("background", filler)],
                [(own, "Method", "introduces"), *((name, "Task", "uses") for name in used)],
                [(0, "addresses", 1, 0, 0.9)],
                year=2020 + number % len(AREAS) + number % 3,
            )
        )
    return papers


def snapshot_of(papers, folder):
    write_snapshot(
        link(((paper.id, paper, found) for paper, found in papers), (), 0), folder / "linked.db"
    )
    return Snapshot(folder / "linked.db")


def drawn(html, name="nodes"):
    """The nodes or edges that pyvis rendered into a page."""
    return json.loads(re.search(rf"var {name} = new vis\.DataSet\((.*)\);", html)[1])


def block(html, name):
    """The values of one of a page's blocks of data."""
    head, text = re.search(rf'id="kg-{name}"([^>]*)>(.*?)</script>', html, re.DOTALL).groups()
    text = zlib.decompress(b64decode(text)).decode() if "deflate" in head else text
    return [json.loads(line) for line in text.split("\n") if line]
