"""The tables and exports that kg writes. They describe papers, and are never read as papers.

What `kg read` and `kg extract` print is not among them: it holds whole records, to be read again.
These marks are loose, so that they outlast a spreadsheet's saving. `kg.export.signatures` decides
what may be overwritten, so it takes only the exact bytes of one kind of output.
"""

import re
from collections.abc import Iterable

from kg.read.columns import known_field, name_key

_IRI = r"w3id\.org/abstract-kg/(?:ontology#|id/[a-z]+/)"
_MARKS = re.compile(
    "|".join(
        (
            rf'(?:^|["<,\t])https://{_IRI}',  # RDF, and answers that cite a paper or an entity
            r'"iri": ?"[^"]*\b(?:paper|entity)/',  # the same in JSON, under any base
            r'\A\{"head":\{(?:"vars"|\})',  # SPARQL's results, spaced as Oxigraph writes them
            r'\A<\?xml[^>]*><sparql |<node id="[^"]*\b(?:paper|entity)/',
            r"\A\?\w+(?:\t\?\w+)*\n",
            r"\A<\S+\b(?:paper|entity)/\S+> <\S+> .+ \.\n",  # N-Triples
            r'<meta name="generator" content="abstract-kg[ "]|>abstract-kg with Matplotlib<',
            r'\A(?:# |\{\s*"title": ")(?:What|Nothing) is new.*\s+.* The graph has \d',  # kg digest
            r"\A% Compiles by itself, or with \\input|\A% References by kg, ",
            r"\A\| Paper \|.*\n\| --- .*\n(?:\| \*\*.*\n)?\| .* \[@",  # kg table, with any columns
            # A query's CSV under any base, by a paper's IRI in its first row.
            r"\A[\w,]+\n(?:.*,)?https?://\S+/paper/(?:[a-z\d-]+-[\da-f]{6}|arxiv-[\d.]+)(?:,|$)",
            r"\(\d+% sure\)\n +“|\AThe graph holds \d",  # kg show, kg path, kg info
            r"\A\W*(?:Doubtful merges|Near misses).*\. Paste a rule",
            r'\A\{\s*"(?:doubtful_\w+": |format": \d+,\s*"settings")',  # kg review, kg info
            # A table as the terminal shows it, perhaps under a heading.
            r"\A(?:.*\n){1,3}(?:[-─]++ {2,}+)++[-─]++ *\n|\A[a-z]\w*\n-{20,}\n\S",
        )
    ),
    re.MULTILINE,
)
# A table or a JSON object with all the names of one of these, and with no abstract.
_NAMES = [
    set(names.split())
    for names in (
        "resultsclaimedintheabstract",  # kg table
        "key paper link subtopic",
        "title sentence paper",  # kg ask
        "name argument needsname",
        "id label type papers",  # kg trends, kg compare, the explorer's nodes
        "id label period papers",
        "label period paper",
        "subject relation object",  # the explorer's facts
        "idid label",  # kg export
        "startid endid",
        "outcome abstractkgid",  # the build's report
    )
]


def is_text(head: str) -> bool:
    """Returns whether a file that begins so was written by kg."""
    head = head[:60_000].lstrip("\n")
    if _MARKS.search(head):
        return True
    if re.match(r'[\[\s]*\{\s*"', head):
        return is_header(re.findall(r'"(\w{1,40})":(?!\s*\[\s*\{)', head[:5000]))
    return is_header(re.split("[,;\t|]", head.partition("\n")[0][:2000]))


def is_header(names: Iterable[str]) -> bool:
    """Returns whether these are the columns of one of kg's tables."""
    keys = set(map(name_key, names))
    return "abstract" not in map(known_field, keys) and any(own <= keys for own in _NAMES)
