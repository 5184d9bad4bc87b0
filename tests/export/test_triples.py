from io import BytesIO

import pyoxigraph
import pytest
import rdflib
from hypothesis import example, given, settings
from hypothesis import strategies as st

from kg.export.triples import write_triples
from kg.graph.iris import slug
from kg.link.linker import link
from kg.rdf import formats
from kg.rdf.terms import rdflib_triples
from kg.records import Entity, Extraction, Mention, Paper, Result, Sentence
from tests.rdf.field import publish

RDFLIB_NAMES = {"ttl": "turtle", "nt": "nt", "jsonld": "json-ld", "xml": "xml"}
HARD = "\"'\\<>&%#[]{}|^` \t\n\r\x00\x0b\x1b\x7f\x85\xa0\u2028\u202e\ufeff\ufffe\U0001f600é中/.:"


def both_parsers(data, format):
    syntax = pyoxigraph.RdfFormat.from_media_type(formats.TRIPLES[format])
    by_oxigraph = set(rdflib_triples(pyoxigraph.parse(data, syntax)))
    assert by_oxigraph == set(rdflib.Graph().parse(data=data, format=RDFLIB_NAMES[format]))
    return by_oxigraph


@pytest.mark.parametrize("format", RDFLIB_NAMES)
def test_each_format_parses_back_to_the_graph_in_both_parsers(on_field, field, format):
    exported = on_field("export", "--format", format).stdout.encode()
    assert both_parsers(exported, format) == both_parsers(field.turtle.read_bytes(), "ttl")


@settings(max_examples=12)
@given(st.text(st.characters(codec="utf-8") | st.sampled_from(HARD), min_size=1))
@example(HARD)
@example('two\nlines that end in \\"')
@example("x]]>\\u0041 a\u2028b\u2029c\x1cd /../ %zz .")
def test_any_unicode_in_any_field_survives_every_format(tmp_path_factory, text):
    address, named = "https://example.org/" + text, (Mention("abstract", 0, len(text)),)
    paper = Paper(
        text, text, text, (text,), 1, text, text, (text,), text, address, (address,), text
    )
    found = Extraction(
        (Sentence(0, len(text), "finding"),),
        (Entity((text, text + "2"), "Method", "introduces", named),),
        results=(Result(text, 0, len(text), "score", unit=text),),
    )
    folder = publish(link([(slug(text), paper, found)]), tmp_path_factory.mktemp("unicode"))
    graph = both_parsers(folder.turtle.read_bytes(), "ttl")
    for format in RDFLIB_NAMES:
        write_triples(folder.current(), format, out := BytesIO())
        assert both_parsers(out.getvalue(), format) == graph
