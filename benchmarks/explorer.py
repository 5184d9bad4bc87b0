"""How long the explorer takes to write, to draw its first frame and to search, and its size.

    python -m benchmarks.explorer
    python -m benchmarks.explorer --papers 120000 --no-peer
    python -m benchmarks.explorer --dir output

Without --dir, the graph is linked from the extractions in ../shared/labels/train.jsonl.gz. Past its
5,600 papers they are repeated, with new names for what they introduce. The peer is stock pyvis,
given the same nodes and edges as our opening map. It exits with 1 if a limit is passed.
"""

import argparse
import gzip
import json
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import TimeoutError as BrowserTimeout
from playwright.sync_api import sync_playwright
from pyvis.network import Network

from kg.folder import GraphFolder
from kg.graph.snapshot import Snapshot
from kg.graph.storing.whole import write_snapshot
from kg.link.linker import link
from kg.record_json import extraction_from_json, paper_from_json
from kg.records import replace
from kg.view.page import write_explorer
from kg.workers.machine import less_garbage_collection

LABELS = Path(__file__).parents[2] / "shared/labels/train.jsonl.gz"
LIMITS = {"file, MB": 15, "first frame, s": 3, "slowest search, ms": 100, "requests and errors": 0}
QUERIES = ("e", "re", "llm", "qwen 3", "reinforcement learning", "tranformer", "no such thing here")
PEER_PATIENCE = 180  # seconds

# Notes when the map's canvas first shows a label, and when that frame is on the screen.
WATCH_FIRST_FRAME = """
const { fillText } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.fillText = function (...given) {
  CanvasRenderingContext2D.prototype.fillText = fillText;
  requestAnimationFrame(() => setTimeout(() => { window.firstFrame = performance.now(); }));
  return fillText.apply(this, given);
};
"""
TIME_SEARCH = """query => {
  const [input, started] = [document.querySelector("input[type=search]"), performance.now()];
  input.value = query;
  input.dispatchEvent(new Event("input"));
  document.getElementById("results").offsetHeight;
  return performance.now() - started;
}"""


def labelled(size):
    with gzip.open(LABELS) as lines:
        rows = [(paper_from_json(r), extraction_from_json(r)) for r in map(json.loads, lines)]
    for number in range(size):
        copy, place = divmod(number, len(rows))
        paper, extraction = rows[place]
        entities = tuple(
            replace(e, names=(f"{e.names[0]} {chr(97 + copy % 26) * (2 + copy // 26)}",))
            if copy and e.role == "introduces"
            else e
            for e in extraction.entities
        )
        yield f"{copy or ''}{paper.id}", paper, replace(extraction, entities=entities)


def measure_page(browser, path):
    faults = []
    with browser.new_context(offline=True, viewport={"width": 1440, "height": 860}) as context:
        page = context.new_page()
        page.on("request", lambda r: r.url == path.as_uri() or faults.append(r.url))
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.add_init_script(WATCH_FIRST_FRAME)
        page.goto(path.as_uri())
        page.wait_for_function("() => performance.getEntriesByName('kg-ready').length")
        searches = [page.evaluate(TIME_SEARCH, query) for query in QUERIES]
        figures = {
            "first frame, s": page.evaluate("firstFrame") / 1000,
            "median search, ms": statistics.median(searches),
            "slowest search, ms": max(searches),
            "requests and errors": len(faults),
        }
        return figures, page.evaluate("[nodes.get(), edges.get()]")


def stock_first_frame(browser, nodes, edges, path):
    network = Network(directed=True, cdn_resources="in_line")
    for node in nodes:
        network.add_node(node["id"], label=node["label"])
    for edge in edges:
        network.add_edge(edge["from"], edge["to"])
    path.write_text(network.generate_html(), encoding="utf-8")
    with browser.new_context(offline=True) as context:  # its stylesheets are on a CDN
        page = context.new_page()
        page.add_init_script(WATCH_FIRST_FRAME)
        page.goto(path.as_uri(), wait_until="commit")
        try:
            page.wait_for_function("() => window.firstFrame", timeout=PEER_PATIENCE * 1000)
        except BrowserTimeout:
            return float("inf")
        return page.evaluate("firstFrame") / 1000


def measure(options, place):
    source = GraphFolder(options.dir).current().snapshot if options.dir else place / "linked.db"
    path = place / "graph.html"
    with less_garbage_collection():
        if not options.dir:
            write_snapshot(link(labelled(options.papers)), source)
        with Snapshot(source) as snapshot:
            wall, cpu = time.perf_counter(), time.process_time()
            write_explorer(snapshot, path)
    figures = {
        "writing, s": time.perf_counter() - wall,
        "writing, CPU s": time.process_time() - cpu,
        "file, MB": path.stat().st_size / 1e6,
    }
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        of_page, drawn = measure_page(browser, path)
        figures |= of_page
        if not options.no_peer:
            stock = stock_first_frame(browser, *drawn, place / "stock.html")
            figures["stock pyvis's first frame, s"] = stock
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--papers", type=int, default=5600)
    parser.add_argument("--dir", type=Path, help="measure this graph instead")
    parser.add_argument("--no-peer", action="store_true")
    with tempfile.TemporaryDirectory() as place:
        figures = measure(parser.parse_args(), Path(place))
    for name, figure in figures.items():
        print(f"{name:30}{figure:8.2f}", f"  limit {LIMITS[name]}" if name in LIMITS else "")
    sys.exit(any(figures[name] > limit for name, limit in LIMITS.items()))


if __name__ == "__main__":
    main()
