"""Each ready-made question as a whole command, beside rdflib, and then 20 clients on `kg serve`.

    python -m benchmarks.questions --dir FOLDER

FOLDER is any built graph, such as one that `benchmarks.scale --keep` leaves. Questions are asked
about the graph's commonest task or baseline, or about --name. The peer loads graph.ttl into rdflib
and runs the same query, which takes gigabytes at 20,000 papers: --no-peer leaves it out.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import rdflib

from kg.answers.ask import example_topic, query_for, with_lists
from kg.answers.questions import questions
from kg.folder import GraphFolder
from kg.graph.lookup import resolve
from kg.graph.snapshot import Snapshot
from kg.graph.topics.subject import Subject
from kg.rdf.rows import Rows

KG = [sys.executable, "-m", "kg"]


def timed(action, *arguments):
    start = time.perf_counter()
    return action(*arguments), time.perf_counter() - start


def ask_kg(folder, question, topic):
    arguments = ["ask", question.name, *filter(None, [topic]), "-f", "json", "--dir", folder.path]
    rows = json.loads(subprocess.run([*KG, *arguments], capture_output=True, check=True).stdout)
    return [{k: v for k, v in row.items() if k not in ("source", "otherSource")} for row in rows]


def ask_rdflib(graph, sparql):
    def plain(term):
        value = term.toPython() if term is not None else None
        return float(value) if isinstance(value, Decimal) else value

    result = graph.query(sparql)
    columns = list(map(str, result.vars))
    rows = (dict(zip(columns, map(plain, row), strict=True)) for row in result)
    return with_lists(Rows(columns, rows), sparql)


def cases(generation, name):
    with Snapshot(generation.snapshot) as snapshot:
        given = name and resolve(snapshot, name).id
    for question in questions():
        if topic := given or example_topic(generation, question):
            yield question, topic
        if not question.needs_name:
            yield question, None


def serve_clients(folder, queries, clients, rounds):
    def client(number):
        connection, outcomes = HTTPConnection(address), []
        for step in range(rounds):
            start, query = time.perf_counter(), queries[(number + step) % len(queries)]
            headers = {"Content-Type": "application/sparql-query"}
            connection.request("POST", "/sparql", query.encode(), headers)
            (response := connection.getresponse()).read()
            outcomes.append((response.status, time.perf_counter() - start))
        return outcomes

    command = [*KG, "serve", "--quiet", "--port", "0", "--dir", folder.path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = urlsplit(server.stdout.readline().split()[-1]).netloc
            with ThreadPoolExecutor(clients) as pool:
                results, seconds = timed(lambda: list(pool.map(client, range(clients))))
        finally:
            server.terminate()
    statuses, waits = zip(*(outcome for result in results for outcome in result), strict=True)
    print(
        f"\n{clients} clients, {len(waits)} requests, {sum(s != 200 for s in statuses)} errors:"
        f" {len(waits) / seconds:.1f} a second, median wait {statistics.median(waits):.2f} s,"
        f" longest {max(waits):.2f} s"
    )


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--dir", type=Path, required=True)
    parser.add_argument("--name", help="ask every question about this")
    parser.add_argument("--no-peer", action="store_true")
    parser.add_argument("--runs", type=int, default=3, help="of each command; the median counts")
    parser.add_argument("--clients", type=int, default=20, help="0 leaves the server out")
    options = parser.parse_args()

    folder = GraphFolder(options.dir)
    generation, peer = folder.current(), None
    asked = list(cases(generation, options.name))
    queries = [query_for(generation, question, Subject([topic or ""])) for question, topic in asked]
    if not options.no_peer:
        peer, loading = timed(rdflib.Graph().parse, folder.turtle)
        print(f"rdflib loads {len(peer):,} triples in {loading:.1f} s.\n")
    print(f"{'question':<50}{'rows':>5}{'kg ask, s':>11}", end="")
    print(f"{'rdflib asks, s':>16}{'with loading':>14}  same rows" if peer else "")
    for (question, topic), sparql in zip(asked, queries, strict=True):
        runs = [timed(ask_kg, folder, question, topic) for _ in range(options.runs)]
        rows, seconds = runs[0][0], statistics.median(seconds for _, seconds in runs)
        line = f"{question.name + ' ' + (topic or ''):<50}{len(rows):>5}{seconds:>11.2f}"
        if peer:
            theirs, asking = timed(ask_rdflib, peer, sparql)
            same = "grouped after the query" if question.is_grouped else rows == theirs
            line += f"{asking:>16.2f}{(loading + asking) / seconds:>13.0f}×  {same}"
        print(line, flush=True)
    if options.clients:
        serve_clients(folder, queries, options.clients, rounds=5)


if __name__ == "__main__":
    main()
