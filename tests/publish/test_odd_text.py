import json

import kg

HALF = "\ud800"  # JSON can spell half of a surrogate pair, which UTF-8 cannot


def test_half_a_surrogate_pair_in_any_field_builds(project):
    text = dict.fromkeys(("id", "title", "venue", "key", "date"), f"A{HALF}")
    lists = {name: [f"10.1000/{HALF}"] for name in ("categories", "keywords", "references")}
    author = {
        "name": f"Ada{HALF} Byron",
        "id": f"https://openreview.net/profile?id={HALF}",
        "affiliations": [f"University of {HALF}"],
    }
    record = (
        text
        | lists
        | {
            "abstract": f"We propose SockNet{HALF}, which beats SharedBaseline.",
            "authors": [author],
            "doi": f"10.1000/{HALF}",
            "url": f"https://example.org/{HALF}",
            "code": [f"https://example.org/code{HALF}"],
            "outside_ids": [f"10.1000/other{HALF}"],
        }
    )
    project.kg("build", project.write("odd.json", [json.dumps(record)]))
    assert kg.open().query("SELECT ?title { [] dcterms:title ?title }") == [{"title": "A\ufffd"}]
