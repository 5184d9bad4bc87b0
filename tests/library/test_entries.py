from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from kg.library.accounts import listings
from kg.library.database import open_library
from kg.library.doubts import doubts_of
from kg.library.entries import library_entries
from kg.library.papers import JOIN, PART, merge_library
from kg.reuse import Memos
from tests.library.test_mends import BUILDS, add


def some_rules(library, random):
    """Returns none to two rules, which name records and papers in any of the ways."""
    papers = merge_library(library).papers
    names = [record.name for paper in papers for record in paper.records] + ["no such paper"]
    names += [name for p in papers for name in (f"paper/{p.identity}", p.paper.title)]
    kinds = random.sample([PART, JOIN], random.randrange(3))
    return [SimpleNamespace(kind=k, place="", papers=random.sample(names, 2)) for k in kinds]


@settings(max_examples=20, phases=[Phase.generate])
@given(st.lists(BUILDS, min_size=2, max_size=5), st.randoms(use_true_random=False))
def test_merging_only_what_changed_gives_the_papers_of_merging_all(builds, random):
    with TemporaryDirectory() as name:
        folder = Path(name)
        for step, (records, file, options, is_deleted) in enumerate(builds):
            add(folder, records, file, **options)
            with open_library(folder / "library.db") as library:
                memos = Memos(folder / f"memos-{step - 1}", folder / f"memos-{step}")
                rules = some_rules(library, random)
                entries, warnings = library_entries(library, rules, memos)
                whole = merge_library(library, rules)
                assert warnings == whole.warnings
                assert [(e.identity, e.load(), e.doubts, e.listings) for e in entries] == [
                    (p.identity, p.paper, doubts_of(p), list(listings(p))) for p in whole.papers
                ]
            if is_deleted:
                (folder / file).unlink()
