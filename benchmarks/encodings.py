"""How often a file's encoding is found, by kg and by two detectors that are shown the whole file.

python -m benchmarks.encodings ../shared/corpus/conferences/{aaai,acl,icml}.jsonl.gz
"""

import argparse
import gzip
import json
import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

import chardet
import charset_normalizer  # spaCy installs it

from kg.read.decoding import decoded

FILES = 200  # of each kind, or as many as the papers give
READERS: dict[str, Callable[[bytes], str]] = {
    "kg": decoded,
    "chardet": lambda data: data.decode(chardet.detect(data)["encoding"] or "ascii", "replace"),
    "charset-normalizer": lambda data: str(charset_normalizer.from_bytes(data).best()),
}


def as_ris(paper: dict[str, Any]) -> str:
    authors = "".join(f"AU  - {name}\n" for name in paper["authors"])
    return f"TY  - JOUR\nTI  - {paper['title']}\n{authors}AB  - {paper['abstract']}\nER  - \n"


def fits(text: str, encoding: str) -> bool:
    return text.encode(encoding, "replace").decode(encoding) == text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("papers", nargs="+", type=Path, help="JSON Lines, in gzip")
    lines = [line for path in parser.parse_args().papers for line in gzip.open(path)]  # noqa: SIM115
    records = [as_ris(json.loads(line)) for line in lines]
    random.Random(0).shuffle(records)
    plain = "".join([record for record in records if record.isascii()][:17])
    print("encoding", "records a file", "files", *READERS, sep="\t")
    for encoding in ("utf-8", "utf-16-le", "windows-1252", "windows-1250", "gb18030"):
        telling = [each for each in records if not each.isascii() and fits(each, encoding)]
        if encoding == "windows-1250":
            telling = [each for each in telling if not fits(each, "windows-1252")]
        threes = [plain + "".join(telling[at : at + 3]) for at in range(0, len(telling), 3)]
        for size, texts in ((1, telling[:FILES]), (20, threes[: FILES // 4])):
            right = [
                sum(read(text.encode(encoding)) == text for text in texts)
                for read in READERS.values()
            ]
            print(encoding, size, len(texts), *right, sep="\t")


if __name__ == "__main__":
    main()
