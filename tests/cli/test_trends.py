"""`kg trends`, `kg compare` and `.trends()` on a graph folder."""

import csv
import json
from io import StringIO
from xml.etree import ElementTree

import pytest

import kg
from tests.trends.simulated import field, paper

YEARS = [2016, 2017, 2018, 2019]
AWKWARD = "=cost $5 or $9"


@pytest.fixture(scope="module")
def folder(graph_of):
    chances = {"Forgers": [0, 0.1, 0.4, 0.7], "Margins": [0.7, 0.4, 0.1, 0.05], AWKWARD: 0.3}
    papers = field(chances, 20, periods=YEARS, venue="ICML")
    papers += field(chances | {"Spikes": 0.5}, 20, periods=YEARS, venue="NeurIPS", seed=1)
    return graph_of(papers).path


@pytest.fixture
def trends(run_kg, folder):
    return lambda *words, **more: run_kg("trends", *words, "--dir", folder, **more)


def test_json_has_the_shape_of_the_contract(trends):
    rows = json.loads(trends("--format", "json").stdout)
    assert {row["label"]: row["direction"] for row in rows[:2]} == {
        "Forgers": "rising",
        "Margins": "fading",
    }
    assert [row["direction"] for row in rows[2:]] == ["unclear", "unclear"]
    for row in rows:
        assert row["id"].startswith("https://w3id.org/abstract-kg/id/entity/")
        assert row["type"] == "Method" and 0 <= row["q"] <= 1
        assert [(p["period"], p["total"]) for p in row["series"]] == [(str(y), 40) for y in YEARS]
        assert sum(point["papers"] for point in row["series"]) == row["papers"]


def test_the_table_has_sparklines_and_its_summary_goes_to_standard_error(trends):
    ran = trends()
    [line] = [line for line in ran.stdout.splitlines() if line.startswith("Forgers")]
    assert line.split()[3].startswith("▁") and line.split()[3].endswith("█")
    assert "160 papers, 2016 to 2019, by year. 4 entities tested: 1 rising, 1 fading," in ran.stderr


def test_a_name_gives_each_period_with_its_interval_or_its_papers(trends):
    assert "0.0% to 8.8%" in trends("forgers").stdout
    listed = json.loads(trends("forgers", "--show", "papers", "-f", "json").stdout)
    assert len(listed) == json.loads(trends("forgers", "-f", "json").stdout)[0]["papers"]


def test_csv_and_the_data_frame_agree_and_a_name_is_never_a_formula(trends, folder):
    rows = list(csv.DictReader(StringIO(trends("--format", "csv").stdout)))
    frame = kg.open(folder).trends()
    assert list(frame.columns) == list(rows[0])
    assert frame["change"].tolist() == [float(row["change"]) for row in rows]
    assert f"'{AWKWARD}" in [row["label"] for row in rows]


def test_an_empty_frame_keeps_its_columns_and_says_why(folder):
    frame = kg.open(folder).trends(start=2019)
    assert frame.empty and "direction" in frame
    assert "one period only" in frame.attrs["notes"][0]


@pytest.mark.parametrize(("name", "start"), [("f.pdf", b"%PDF"), ("f.PNG", b"\x89PNG")])
def test_a_figure_is_written_in_the_format_of_its_name(trends, tmp_path, name, start):
    trends("Forgers", "--plot", tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize("name", ["f.pdf", "f.png", "f.svg"])
def test_a_figure_replaces_only_an_earlier_figure(trends, tmp_path, name):
    for _ in range(2):
        trends("Forgers", "--plot", path := tmp_path / name)
    path.write_bytes(mine := path.read_bytes().replace(b"abstract-kg", b"my own pens"))
    trends("Forgers", "--plot", path, status=1)
    assert path.read_bytes() == mine


def test_a_figure_keeps_names_as_text_and_is_the_same_each_time(trends, tmp_path):
    for name in ("a.svg", "b.svg"):
        trends("Forgers", AWKWARD, "--plot", tmp_path / name)
    assert {"Forgers", AWKWARD, "2019"} <= set(
        ElementTree.parse(tmp_path / "a.svg").getroot().itertext()
    )
    assert (tmp_path / "a.svg").read_bytes() == (tmp_path / "b.svg").read_bytes()


@pytest.mark.parametrize(
    ("words", "status", "says"),
    [
        (["--by", "day"], 2, "Choose from week, month, quarter, year"),
        (["--from", "last spring"], 2, "Write 2019, 2019-Q2"),
        (["--from", "2019", "--to", "2016"], 2, "Swap them"),
        (["--plot", "figure.docx"], 2, ".svg, .pdf or .png"),
        (["--by", "month"], 1, "Count by year instead"),
        (["Spikkes"], 1, 'Did you mean "Spikes"'),
        (["--from", "2030"], 1, "No paper passes"),
        (["Forgers", "--from", "2019", "--plot", "unwritten.svg"], 1, "one period only"),
    ],
)
def test_a_wrong_call_says_the_way_out(trends, words, status, says):
    assert says in " ".join(trends(*words, status=status).stderr.split())


def test_compare_prints_what_sets_each_side_apart(run_kg, folder):
    ran = run_kg("compare", "ICML", "NeurIPS", "--dir", folder)
    assert ran.stdout.startswith("More in NeurIPS\n")
    assert "Spikes" in ran.stdout and "Forgers" not in ran.stdout


def test_since_the_last_build_gives_what_that_build_brought(graph_of, run_kg):
    folder = graph_of([paper("Kernels", year=2020)]).path
    graph_of([paper("Kernels", ("Zorbix", "introduces"), year=2020)], dir=folder)
    ran = run_kg("trends", "--since", "last-build", "--format", "json", "--dir", folder)
    assert [(row["label"], row["status"]) for row in json.loads(ran.stdout)] == [("Zorbix", "new")]
