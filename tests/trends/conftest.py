from itertools import count

import pytest

from kg.trends.answers import answer
from kg.trends.options import Options
from tests.trends.simulated import corpus_of


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    """Makes a corpus of simulated papers."""
    folder, numbers, made = tmp_path_factory.mktemp("trends"), count(), []

    def make(papers, **more):
        made.append(corpus_of(papers, folder / f"{next(numbers)}.db", **more))
        return made[-1]

    yield make
    for each in made:
        each.snapshot.close()


@pytest.fixture(scope="session")
def ask():
    """Asks a corpus what `.trends()` would."""

    def run(corpus, *names, show="trends", since=None, **options):
        return answer(corpus, Options.given(**options), names, show, since)

    return run


@pytest.fixture(scope="session")
def moving(ask):
    """The direction of each entity that rises or fades."""

    def run(corpus, *names, **options):
        rows = ask(corpus, *names, **options).rows
        return {r["label"]: r["direction"] for r in rows if r["direction"] in ("rising", "fading")}

    return run
