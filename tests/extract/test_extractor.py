import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.errors import KgError
from kg.extract.extractor import Extractor
from kg.extract.model_folder import ENCODER, SHIPPED, TERMS, VOCABULARY, model_id
from tests.extract.sample import ABSTRACT, TITLE


@pytest.fixture(scope="module")
def found(extract):
    return extract(TITLE, ABSTRACT)


def named(found, name):
    (index,) = [n for n, entity in enumerate(found.entities) if name in entity.names]
    return index, found.entities[index]


@pytest.mark.parametrize(
    ("name", "kind", "role"),
    [
        ("GateTune", "Method", "introduces"),
        ("LoRA", "Method", "comparesWith"),
        ("HumanEval", "Dataset", "uses"),
        ("Qwen3-4B", "Model", "uses"),
        ("Qwen3-8B", "Model", "uses"),
        ("accuracy", "Metric", "uses"),
    ],
)
def test_entities_have_a_type_and_a_role(found, name, kind, role):
    _, entity = named(found, name)
    assert (entity.type, entity.role) == (kind, role)


def test_all_spellings_of_a_thing_are_one_entity_with_the_fullest_first(found):
    _, entity = named(found, "GateTune")
    assert entity.names == ("Gated Residual Tuning", "GateTune")
    assert [mention.field for mention in entity.mentions] == ["title", *["abstract"] * 3]


def test_sentences_have_kinds(found):
    kinds = [sentence.kind for sentence in found.sentences]
    assert kinds == ["background", "gap", "contribution", "result", "result", "availability"]


def test_a_relation_has_the_sentence_that_states_it(found):
    (ours, _), (baseline, _) = named(found, "GateTune"), named(found, "LoRA")
    stated = {(r.head, r.type, r.tail): r.sentence for r in found.relations}
    assert stated[ours, "outperforms", baseline] == 3
    assert (baseline, "outperforms", ours) not in stated


def test_results_keep_number_unit_and_direction(found):
    assert [(r.value, r.kind, r.unit, r.direction) for r in found.results] == [
        ("71.3", "score", "%", None),
        ("40", "change", "%", "down"),
        ("3.2", "change", "×", "up"),
    ]


def test_a_score_has_its_system_metric_and_dataset(found):
    score = found.results[0]
    wanted = [named(found, name)[0] for name in ("GateTune", "accuracy", "HumanEval")]
    assert [score.system, score.metric, score.dataset] == wanted


def test_text_past_the_window_is_read_to_its_end(extract):
    text = "The study went on for some time, and nothing of note happened in it. " * 70 + ABSTRACT
    long = extract("", text)
    assert named(long, "HumanEval")[1].type == "Dataset"
    assert long.sentences[-1].end == len(text)


def test_a_withdrawal_gives_a_reason_and_no_entities(extract):
    notice = extract(TITLE, "This paper has been withdrawn, as its ImageNet results were wrong.")
    assert (notice.entities, notice.skipped) == ((), "a withdrawal or correction notice")


def test_a_paper_does_not_depend_on_those_before_it(extract, found):
    extract("Another", "We train ResNet-50 on ImageNet. " * 9)
    assert extract(TITLE, ABSTRACT) == found


WORDS = st.one_of(st.sampled_from([*ABSTRACT.split(), "\n\n", "(", "/", "-"]), st.text(max_size=4))


@settings(max_examples=40)
@given(title=st.lists(WORDS, max_size=4), abstract=st.lists(WORDS, max_size=25), glue=st.booleans())
def test_any_text_gives_offsets_and_indices_that_hold(extract, title, abstract, glue):
    texts = {"title": " ".join(title), "abstract": ("" if glue else " ").join(abstract)}
    found = extract(**texts)
    for entity in found.entities:
        assert 0 <= entity.role_confidence <= entity.confidence <= 1
        assert all(0 <= m.start < m.end <= len(texts[m.field]) for m in entity.mentions)
    assert all(0 <= s.start < s.end <= len(texts["abstract"]) for s in found.sentences)
    assert all(
        r.head != r.tail and max(r.head, r.tail) < len(found.entities) for r in found.relations
    )
    assert all(texts["abstract"][r.start : r.end] == r.value for r in found.results)


def test_a_folder_that_is_no_model_is_refused(tmp_path):
    with pytest.raises(KgError, match=r"is not a model: it lacks encoder\.onnx"):
        Extractor(tmp_path)


def test_a_damaged_model_is_refused_and_has_another_id(tmp_path):
    copy = shutil.copytree(SHIPPED, tmp_path / "copy")
    assert model_id(copy) == model_id()
    (copy / ENCODER).write_bytes(b"cut short")
    assert model_id(copy) != model_id()
    with pytest.raises(KgError, match="the model is damaged"):
        Extractor(copy)


def test_a_vocabulary_that_is_cut_short_is_refused(tmp_path):
    copy = shutil.copytree(SHIPPED, tmp_path / "copy")
    (copy / VOCABULARY).write_bytes((SHIPPED / VOCABULARY).read_bytes()[:200_000])
    with pytest.raises(KgError, match=r"damaged \(vocab.txt has [\d,]+ pieces, not 30,522"):
        Extractor(copy)


def test_a_model_of_an_older_kg_is_refused_with_the_way_out(tmp_path):
    copy = shutil.copytree(SHIPPED, tmp_path / "copy", ignore=shutil.ignore_patterns(TERMS))
    with pytest.raises(KgError, match=r"older kg trained\. Run `kg train`"):
        Extractor(copy)


def test_no_name_is_found_inside_a_link(extract):
    text = f"{ABSTRACT} See https://example.org/GateTune/HumanEval-v2 for more."
    mentions = [m for entity in extract("", text).entities for m in entity.mentions]
    assert mentions
    assert max(mention.end for mention in mentions) <= len(ABSTRACT)
