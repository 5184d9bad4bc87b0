"""Details from a record in XML. The layouts differ in their elements' names, and in little else."""

from xml.etree.ElementTree import Element

from kg.read.details.bylines import authorship
from kg.read.details.named import add_details
from kg.read.pieces import Fields

_AUTHORS = ("author", "authorList/author", "metadata/*/authors/author", "name", ".//Author")
_AUTHOR_IDS = ("Identifier", "authorId", "nameIdentifier")
_ADDRESSES = (".//affiliation", ".//Affiliation")
_KEYWORDS = (
    *(".//Keyword", ".//DescriptorName"),  # PubMed
    *(".//keyword", ".//descriptorName"),  # EndNote, Europe PMC
    "subject/topic",  # MODS
)
_ZOTERO_TAGS = ("subject", "*[itemType]/subject")


def add_xml_details(fields: Fields, record: Element) -> Fields:
    """Adds what the record says of authors, institutions, keywords and citations to the fields."""
    lists = (record.findall(path) for path in _AUTHORS)
    people = next((each for each in lists if len(each) == len(fields.authors)), [])
    for name, person in zip(fields.authors, people, strict=False):
        ids = [person.get("orcid", ""), *_texts(person, *_AUTHOR_IDS)]
        fields.authorships.append(authorship(name, ids, _texts(person, *_ADDRESSES)))
    cited = (
        _texts(reference, "*/ArticleId[@IdType='doi']")
        + [f"PMID:{number}" for number in _texts(reference, "*/ArticleId[@IdType='pubmed']")]
        or _texts(reference, "Citation")
        for reference in record.iter("Reference")
    )
    is_zotero = record.find(".//itemType") is not None
    values = {
        "keywords": _texts(record, *(_ZOTERO_TAGS if is_zotero else _KEYWORDS)),
        "affiliations": [
            line for text in _texts(record, "auth-address") for line in text.splitlines()
        ],
        "references": [text for texts in cited for text in texts],
        "citation_count": record.findtext("citedByCount"),
    }
    return add_details(fields, values)


def _texts(parent: Element, *paths: str) -> list[str]:
    found = (element for path in paths for element in parent.findall(path))
    return [text for element in found if (text := "".join(element.itertext()).strip())]
