import json

from hypothesis import given
from hypothesis import strategies as st

from kg.extract.failures import failure
from kg.library.database import compressed, expanded
from kg.library.packing import packed, paper_from_array, unpacked_extraction
from kg.records import Entity, Extraction, Mention, Paper, Relation, Result, Sentence

texts = st.text(st.characters(), max_size=8)
names, places, shares = st.text(max_size=8), st.integers(0, 10**6), st.floats(0, 1)
mentions = st.builds(Mention, st.just("title"), places, places)


def some(strategy):
    return st.lists(strategy, max_size=3).map(tuple)


def stored(record):
    return expanded(compressed(packed(record)))


@given(
    st.builds(Paper, texts, texts, texts, some(texts), st.none() | st.integers(), code=some(texts))
)
def test_any_paper_comes_back_as_it_was_stored(paper):
    assert paper_from_array(json.loads(stored(paper))) == paper


@given(
    st.builds(
        Extraction,
        some(st.builds(Sentence, places, places, st.just("gap"), shares)),
        some(st.builds(Entity, some(names), st.just("Task"), st.just("uses"), some(mentions))),
        some(st.builds(Relation, places, st.just("buildsOn"), places, sentence=st.none() | places)),
        some(st.builds(Result, names, places, places, st.just("score"), st.none() | places)),
        st.none() | texts.map(lambda cause: failure(cause).skipped),
    )
)
def test_any_extraction_comes_back_as_it_was_stored(extraction):
    assert unpacked_extraction(stored(extraction)) == extraction
