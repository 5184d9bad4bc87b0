import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.errors import KgError
from kg.read.inputs import reread

TITLE, ABSTRACT = "Fernet: sparse attention", "We read 10³ field notes & more."
ESCAPED = "We read 10³ field notes &amp; more."
PEOPLE = "".join(
    f"<rdf:li><foaf:Person><foaf:surname>{last}</foaf:surname>"
    f"<foaf:givenName>{first}</foaf:givenName></foaf:Person></rdf:li>"
    for first, last in [("Ona", "Vale"), ("Tam", "Rusk")]
)
ZOTERO = '<rdf:RDF xmlns:z="http://www.zotero.org/namespaces/export#">{}</rdf:RDF>'
ITEM = f"""<bib:authors><rdf:Seq>{PEOPLE}</rdf:Seq></bib:authors><dc:title>{TITLE}</dc:title>
<dcterms:abstract>{ESCAPED}</dcterms:abstract><dc:date>2023</dc:date>"""
JOURNAL = "<dc:title>Moss</dc:title><dc:identifier>DOI 10.5555/fern.1</dc:identifier>"
OAI = "<OAI-PMH><ListRecords>{}<resumptionToken/></ListRecords></OAI-PMH>"
HEADER = "<header><identifier>oai:arXiv.org:2303.99990</identifier></header>"
TEXT = f"<title>{TITLE}</title><abstract>{ESCAPED}</abstract><doi>10.5555/fern.1</doi>"

# For each layout: the document around its records, one record, and the venue.
EXPORTS = {
    "EndNote": (
        '<?xml version="1.0"?><xml><records>{}</records></xml>',
        f"""<record><rec-number>1</rec-number><contributors><authors><author>Vale, Ona</author>
        <author><style>Rusk, Tam</style></author></authors><secondary-authors><author>Ed, Itor
        </author></secondary-authors></contributors><titles><title>{TITLE}</title>
        <secondary-title>Moss</secondary-title></titles><dates><year>2023</year></dates>
        <abstract><style face="normal">We read 10</style><style face="superscript">3</style><style
        > field notes &amp; more.</style></abstract>
        <electronic-resource-num>10.5555/fern.1</electronic-resource-num></record>""",
        "Moss",
    ),
    "MODS": (
        "<modsCollection>{}</modsCollection>",
        f"""<mods><titleInfo type="abbreviated"><title>F</title></titleInfo><titleInfo><title>Fernet
        </title><subTitle>sparse attention</subTitle></titleInfo><name><namePart type="family">Vale
        </namePart><namePart type="given">Ona</namePart></name><name><namePart>Rusk, Tam</namePart>
        <role><roleTerm>aut</roleTerm></role></name><name><namePart>Ed, Itor</namePart><role>
        <roleTerm>edt</roleTerm></role></name><abstract>{ESCAPED}</abstract>
        <identifier type="doi">10.5555/fern.1</identifier><relatedItem type="host"><titleInfo>
        <title>Moss</title></titleInfo><originInfo><dateIssued>2023</dateIssued></originInfo>
        </relatedItem></mods>""",
        "Moss",
    ),
    "Zotero, with the journal inside": (
        ZOTERO,
        f"""<rdf:Description rdf:about="#1"><z:itemType>conferencePaper</z:itemType>{ITEM}
        <dcterms:isPartOf><bib:Journal>{JOURNAL}</bib:Journal></dcterms:isPartOf></rdf:Description>
        <bib:Memo rdf:about="#2"><rdf:value>My note</rdf:value></bib:Memo>""",
        "Moss",
    ),
    "Zotero, with the journal after an attachment": (
        ZOTERO,
        f"""<bib:Article rdf:about="#1"><z:itemType>journalArticle</z:itemType>{ITEM}
        <dcterms:isPartOf rdf:resource="urn:issn:1"/></bib:Article><z:Attachment rdf:about="#2">
        <z:itemType>attachment</z:itemType><dc:title>Full Text</dc:title></z:Attachment>
        <bib:Journal rdf:about="urn:issn:1">{JOURNAL}</bib:Journal>""",
        "Moss",
    ),
    "Europe PMC": (
        "<responseWrapper><resultList>{}</resultList></responseWrapper>",
        f"""<result><id>9</id><source>MED</source><doi>10.5555/fern.1</doi><title>{TITLE}</title>
        <authorList><author><firstName>Ona</firstName><lastName>Vale</lastName></author><author>
        <firstName>Tam</firstName><lastName>Rusk</lastName></author></authorList><journalInfo>
        <journal><title>Moss</title></journal></journalInfo><pubYear>2023</pubYear>
        <abstractText>{ESCAPED}</abstractText></result>""",
        "Moss",
    ),
    "RSS of a later version": (
        "<rss><channel><title>cs.CL updates</title>{}</channel></rss>",
        f"""<item><title>{TITLE}</title><link>https://arxiv.org/abs/2303.99990</link>
        <description>arXiv:2303.99990v3 Announce Type: replace \nAbstract: {ESCAPED}</description>
        <pubDate>Mon, 24 Feb 2025 00:00:00 -0500</pubDate><arxiv:DOI>10.5555/fern.1</arxiv:DOI>
        <dc:creator>Ona Vale, Tam Rusk</dc:creator></item>""",
        "arXiv",
    ),
    "OAI-PMH arXiv": (
        OAI,
        f"""<record>{HEADER}<metadata><arXiv><id>2303.99990</id><created>2025-02-01</created>{TEXT}
        <authors><author><keyname>Vale</keyname><forenames>Ona</forenames></author><author><keyname>
        Rusk</keyname><forenames>Tam</forenames></author></authors></arXiv></metadata></record>
        <record><header status="deleted"><identifier>x</identifier></header></record>""",
        "arXiv",
    ),
    "OAI-PMH arXivRaw": (
        OAI,
        f"""<record>{HEADER}<metadata><arXivRaw><id>2303.99990</id>{TEXT}<version version="v1">
        <date>Wed, 1 Mar 2023 10:00:00 GMT</date></version><version version="v2">
        <date>Sat, 1 Feb 2025 10:00:00 GMT</date></version><authors>Ona Vale and Tam Rusk</authors>
        </arXivRaw></metadata></record>""",
        "arXiv",
    ),
    "OAI-PMH Dublin Core": (
        OAI,
        f"""<record>{HEADER}<metadata><oai_dc:dc><dc:title>{TITLE}</dc:title><dc:creator>Vale, Ona
        </dc:creator><dc:creator>Rusk, Tam</dc:creator><dc:description>{ESCAPED}</dc:description>
        <dc:description>Comment: 12 pages, 3 figures, and one very long table</dc:description>
        <dc:date>2023-03-01</dc:date><dc:identifier>doi:10.5555/fern.1</dc:identifier></oai_dc:dc>
        </metadata></record>""",
        "arXiv",
    ),
}
each_export = pytest.mark.parametrize(("around", "one", "venue"), EXPORTS.values(), ids=EXPORTS)


@each_export
def test_each_layout_gives_the_same_paper(read, around, one, venue):
    reading = read(around.format(one * 2))
    assert len(reading.records) == 2 and not reading.broken
    for record in reading.records:
        paper = record.paper
        assert (paper.title, paper.abstract) == (TITLE, ABSTRACT)
        assert paper.authors == ("Ona Vale", "Tam Rusk")
        assert (paper.year, paper.venue, paper.doi) == (2023, venue, "10.5555/fern.1")
        assert reread(record.format, record.raw, record.context).paper == paper


def test_zoteros_extra_field_gives_the_doi_of_a_chapter(read):
    item = f"<z:itemType>bookSection</z:itemType>{ITEM}"
    extra = "<dc:description>Series: Bogs\nDOI: 10.5555/fern.2</dc:description>"
    (paper,) = read(ZOTERO.format(f"<bib:BookSection>{item}{extra}</bib:BookSection>")).papers
    assert paper.doi == "10.5555/fern.2"


def test_arxivs_daily_atom_feed_dates_a_revised_paper_by_its_first_version(read):
    entry = f"""<entry><id>oai:arXiv.org:2303.99990v3</id><title>{TITLE}</title>
    <published>2025-02-24T00:00:00-05:00</published>
    <dc:creator>Ona Vale (Moss, UK), Tam Rusk</dc:creator></entry>"""
    (paper,) = read(f"<feed>{entry}</feed>").papers
    assert (paper.date, paper.authors) == ("2023-03", ("Ona Vale", "Tam Rusk"))


def test_zoteros_tags_are_keywords(read):
    around, one, _ = EXPORTS["Zotero, with the journal after an attachment"]
    tagged = one.replace("<dc:date>", "<dc:subject>bogs</dc:subject><dc:date>")
    assert read(around.format(tagged)).papers[0].keywords == ("bogs",)


@each_export
def test_a_malformed_record_costs_only_itself(read, around, one, venue):
    reading = read(around.format(one.replace("Fernet", "<b>Fernet") + one))
    assert (reading.titles, len(reading.broken)) == ([TITLE], 1)


@each_export
def test_entities_are_refused(read, around, one, venue):
    document = around.removeprefix('<?xml version="1.0"?>').format(one.replace("Fernet", "&a;"))
    with pytest.raises(KgError, match="entities"):
        read(f'<!DOCTYPE x [<!ENTITY a "aaaa">]>{document}')


@given(st.sampled_from(list(EXPORTS.values())), st.floats(0.05, 0.45))
def test_a_file_cut_inside_a_record_keeps_the_earlier_ones_and_says_so(read, export, share):
    around, one, _ = export
    reading = read(around.partition("{}")[0] + one + one[: 40 + int(share * len(one))])
    assert (reading.titles, len(reading.broken)) == ([TITLE], 1)


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ('<OAI-PMH><error code="badVerb">No such verb</error></OAI-PMH>', "No such verb"),
        ("<rss><channel><title>cs.CL updates</title></channel></rss>", "empty reply"),
        (OAI.format("<record><metadata><marc/></metadata></record>"), "metadataPrefix"),
    ],
)
def test_a_reply_without_papers_says_why(read, reply, reason):
    with pytest.raises(KgError, match=reason):
        read(reply)
