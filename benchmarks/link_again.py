"""Links extracted papers anew, and prints them as `kg export --format jsonl` would, for scoring.

python -m benchmarks.link_again ../shared/labels/train.jsonl.gz > linked.jsonl
"""

import argparse
import json

from benchmarks import link_papers
from benchmarks.link_papers import link
from kg.record_json import as_json
from kg.workers.machine import less_garbage_collection


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("files", nargs="+", help=link_papers.HELP)
    options = parser.parse_args()
    with less_garbage_collection():
        for linked in link(link_papers.load(options.files)).papers:
            row = as_json(linked.paper) | as_json(linked.extraction)
            for entity, node in zip(row["entities"], linked.nodes, strict=True):
                entity["id"] = node
            print(json.dumps(row))


if __name__ == "__main__":
    main()
