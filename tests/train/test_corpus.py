import json

from kg.progress import Progress
from kg.train.corpus import Corpus


def test_a_paper_that_is_left_out_takes_its_other_version_along(tmp_path):
    text, other = (" ".join(f"{stem}{n}" for n in range(60)) for stem in ("word", "term"))
    abstracts = {"preprint": text, "published": f"A new opening. {text}", "another": other}
    lines = (json.dumps({"id": id, "title": id, "abstract": a}) for id, a in abstracts.items())
    (tmp_path / "corpus.jsonl").write_text("\n".join(lines))
    (tmp_path / "out.txt").write_text("preprint\n")
    corpus = Corpus([str(tmp_path / "corpus.jsonl")], [tmp_path / "out.txt"], Progress())
    assert [paper.id for paper in corpus.papers] == ["another"]
