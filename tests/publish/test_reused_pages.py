"""Pages that are written from the last build's memos equal those written from nothing."""

from random import Random

import pytest

from kg.digest.lately import write_trends_page
from kg.folder import Generation
from kg.graph.search_index import SearchIndex
from kg.graph.snapshot import Snapshot, themes_file
from kg.reuse import Memo, Memos
from kg.view.page import write_explorer
from tests.link.papers import READING, ROBOTS, SAFETY, STATISTICS, paper
from tests.publish.test_storing import stored

SUBJECTS = {
    READING: ("question answering", "passage retrieval", "reading comprehension"),
    ROBOTS: ("robot learning", "legged locomotion", "motion planning"),
    SAFETY: ("model safety", "jailbreak attacks", "reward hacking"),
    STATISTICS: ("density estimation", "mixture fitting", "posterior sampling"),
}
CONCEPTS = "".join(
    f'[[concept]]\nname = "{name}"\ntype = "Task"\nbroader = {[top] * (name != top)}\n'
    for top, *parts in SUBJECTS.values()
    for name in (top, *parts)
)
CORRECTIONS = [
    '[[rename]]\nname = "Adam"\nlabel = "Zadam"\n',
    '[[drop]]\nname = "jailbreak attacks"\n',
    '[[merge]]\nname = "beam search"\ninto = "legged locomotion"\n',
    '[[retype]]\nname = "passage retrieval"\ntype = "Dataset"\n',
]


def some_paper(number, random):
    about, own = random.choice(list(SUBJECTS.items()))
    names = [name for each in SUBJECTS.values() for name in each]
    tasks = dict.fromkeys([random.choice(own), random.choice(names)])
    method = random.choice(["Adam", "beam search", "LoRA"])
    year, month = random.randint(2021, 2025), random.randint(1, 12)
    return paper(
        f"p{number}",
        *(f"Tu {name}" for name in tasks),
        f"Mu {method}",
        about=about,
        title=f"Study {number} of {random.choice([*own, 'things', 'more things'])}",
        year=year,
        date=f"{year}-{month:02}",
    )


def pages(place, memos):
    generation = Generation(place)
    with Snapshot(generation.snapshot) as snapshot:
        write_explorer(snapshot, place / "explorer", memos=memos)
    write_trends_page(generation, place / "trends", memos)
    return [(place / name).read_bytes() for name in ("explorer", "trends")]


@pytest.mark.heavy
def test_any_series_of_changes_gives_the_pages_of_a_first_build(tmp_path):
    random = Random(0)
    corpus = [some_paper(number, random) for number in range(160)]
    edited = [some_paper(number, random) for number in range(20)] + corpus[20:]
    steps = [(corpus[:140], ""), (corpus, ""), (edited, ""), (corpus[30:], "")]
    steps += [(corpus[30:], rule) for rule in CORRECTIONS]
    last, seen = None, set()
    for step, (papers, rules) in enumerate(steps):
        place = tmp_path / str(step)
        stored(place, last, papers, CONCEPTS + rules)
        generation = Generation(place)
        generation.snapshot.hardlink_to(place / "db")
        generation.settings_file.write_text("{}")
        themes_file(generation.snapshot).hardlink_to(themes_file(place / "db"))
        written = pages(place, Memos(last and last / "memos", place / "memos"))
        assert written == pages(place, Memos())
        assert b"topic" in written[1] and seen.isdisjoint(written)
        last, seen = place, set(written)


def test_kept_matches_follow_the_papers_that_come_go_and_change(tmp_path):
    random, last, memo = Random(0), None, Memo()
    corpus = [some_paper(number, random) for number in range(12)]
    for step in range(8):
        place, memo = tmp_path / str(step), Memo(memo.results)
        corpus[step] = some_paper(step, random)
        # Every third snapshot is made from nothing, and so has other rows for the same papers.
        stored(place, last if step % 3 else None, random.sample(corpus, random.randint(6, 12)))
        with Snapshot(place / "db") as snapshot:
            kept, fresh = SearchIndex(snapshot, memo), SearchIndex(snapshot)
            for in_title in (False, True):
                words = ["things", "robots", "beam search", "study"]
                found = [each.having(words, in_title=in_title).tolist() for each in (kept, fresh)]
                assert found[0] == found[1] != []
        last = place
