from pathlib import Path

import pytest

import kg
from tests.view.fields import block, small_field


@pytest.fixture(scope="module")
def folder(graph_of):
    return graph_of(small_field())


def test_without_names_it_writes_the_page_that_the_build_wrote(run_kg, folder, tmp_path):
    run_kg("view", "--dir", folder.path, "-o", tmp_path / "new/page.html")
    assert (tmp_path / "new/page.html").read_bytes() == folder.explorer.read_bytes()


def test_a_page_about_a_name_is_called_after_it_and_its_path_is_printed(run_kg, folder):
    path = Path(run_kg("view", "RL", "--depth", 2, "--dir", folder.path).stdout.strip())
    assert path == folder.path / "view-rl.html"
    assert len(block(path.read_text(encoding="utf-8"), "texts")) == 3


def test_it_can_leave_out_the_abstracts_and_write_to_standard_output(run_kg, folder):
    page = run_kg("view", "--no-abstracts", "-o", "-", "--dir", folder.path).stdout
    assert page.endswith("</html>")
    assert "Kite" in page and "We propose Kite" not in page


def test_an_unknown_name_gets_a_suggestion_and_no_file(run_kg, folder, tmp_path):
    ran = run_kg("view", "MazeBnch", "--dir", folder.path, "-o", tmp_path / "a.html", status=1)
    assert '"MazeBench"' in ran.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("arguments", [("--depth", 2), ("Kite", "--depth", 0)])
def test_a_depth_that_means_nothing_is_a_wrong_call(run_kg, folder, arguments):
    assert "--depth" in run_kg("view", *arguments, "--dir", folder.path, status=2).stderr


def test_in_a_notebook_it_is_a_sandboxed_frame(folder):
    shown = kg.open(folder.path).view("Kite")._repr_html_()
    assert shown.startswith("<iframe")
    assert "allow-same-origin" not in shown
    assert "&lt;title&gt;Kite&lt;/title&gt;" in shown


def test_under_a_name_of_its_own_choice_it_replaces_only_its_own_page(run_kg, folder):
    for _ in range(2):
        page = Path(run_kg("view", "Kite", "--dir", folder.path).stdout.strip())
    page.write_text("my notes on abstract-kg")
    assert "no page" in run_kg("view", "Kite", "--dir", folder.path, status=1).stderr
    assert page.read_text() == "my notes on abstract-kg"
