"""What makes the commands one tool."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import kg
from kg.cli.main import COMMANDS, app
from kg.rdf.vocabulary import prefixes
from tests.stand_in.project import paper, papers

HEAVY = {"spacy", "onnxruntime", "torch", "scipy", "pandas", "networkx", "pyvis"}


def imported_by(project, *arguments):
    process = project.start(
        sys.executable, "-X", "importtime", "-m", "kg", *arguments, stand_in=False
    )
    lines = process.communicate()[1].splitlines()
    assert process.returncode == 0
    return {line.rpartition("|")[2].strip().partition(".")[0] for line in lines}


def test_help_loads_nothing_heavy(project):
    assert not imported_by(project, "--help") & {*HEAVY, "numpy", "rdflib", "rich", "pyoxigraph"}


def test_a_query_and_a_build_with_nothing_to_do_load_nothing_heavy(project):
    project.build(papers(1))
    assert not imported_by(project, "query", "ASK { ?s ?p ?o }") & HEAVY
    assert not imported_by(project, "build", "papers.jsonl") & HEAVY


def test_help_lists_every_command(run_kg):
    listed = {line.split()[0] for line in run_kg("--help").stdout.splitlines() if line.strip()}
    assert set(COMMANDS) <= listed


@pytest.mark.parametrize("name", COMMANDS)
def test_options_are_described_and_spelt_alike_in_every_command(run_kg, name):
    short = {"--format": "-f", "--limit": "-n", "--output": "-o"}
    for each in typer.main.get_command(app).get_command(None, name).params:
        assert each.help or each.hidden, each.name
        assert {short[flag] for flag in each.opts if flag in short} <= set(each.opts)
    assert not re.search(r"--\S+ [<\[]\w+\|", run_kg(name, "--help").stdout)


def test_the_help_of_query_names_every_prefix(run_kg):
    assert set(prefixes("")) <= set(re.findall(r"\w+", run_kg("query", "--help").stdout))


def test_the_version_is_the_packages(run_kg):
    assert run_kg("--version").stdout == f"kg {kg.__version__}\n"


def test_a_wrong_call_has_status_2_and_a_hint(run_kg):
    assert "Did you mean 'build'?" in run_kg("biuld", status=2).stderr
    assert "--jobs" in run_kg("build", "--jobs", "0", status=2).stderr


def test_without_a_graph_a_command_says_how_to_make_one(project):
    for command in (["info"], ["build"], ["remove", "x"], ["query", "ASK {}"], ["trends"]):
        ran = project.kg(*command, "--dir", "my graph", status=1)
        assert "`kg build FILE --dir " in ran.stderr
    assert not any(Path().iterdir())


@pytest.mark.parametrize("words", [["--quiet", "build"], ["build", "-q"]])
def test_quiet_leaves_only_warnings(project, words):
    ran = project.kg(*words, project.write("papers.jsonl", [paper(0), "{broken"]))
    assert ran.stdout == ""
    [line] = ran.stderr.splitlines()
    assert line.startswith("kg: warning: papers.jsonl, line 2")


def test_in_a_pipe_progress_is_plain_lines_on_standard_error(project):
    ran = project.build(papers(2))
    assert "Extracting: 2 papers in" in ran.stderr
    assert "Extracting" not in ran.stdout
    assert "Try next" in ran.stdout
    assert not {"\x1b", "\r"} & set(ran.stdout + ran.stderr)


def test_a_closed_pipe_ends_a_command_quietly(project):
    reader = project.start_kg("read", project.write("papers.jsonl", papers(2000)))
    reader.stdout.readline()
    reader.stdout.close()
    assert (reader.stderr.read(), reader.wait()) == ("", 0)


@pytest.mark.parametrize("option", ["--help", "--version"])
def test_help_and_version_end_quietly_when_nobody_reads_them(project, option):
    printer = project.start_kg(option)
    printer.stdout.close()
    assert (printer.stderr.read(), printer.wait()) == ("", 0)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("kg bu", "build"),
        ("kg build --min", "--min-confidence"),
        ("kg ask outp", "outperforms"),
        ("kg table --format la", "latex"),
        ("kg trends --by q", "quarter"),
        ("kg trends --show bu", "bursts"),
    ],
)
def test_the_shell_completes_commands_and_options(typed, offered):
    asked = {
        "_KG_COMPLETE": "complete_bash",
        "COMP_WORDS": typed,
        "COMP_CWORD": str(typed.count(" ")),
    }
    answer = subprocess.check_output(
        [sys.executable, "-m", "kg"], env=os.environ | asked, text=True
    )
    assert answer.split() == [offered]
