"""One record of XML as a tree.

Each record is cut out of the text and parsed alone. So a malformed one costs only itself, and the
parser never sees a document type, where entities would be declared.
"""

import re
from xml.etree.ElementTree import Element, TreeBuilder, tostring
from xml.parsers import expat

from kg.read import limits
from kg.read.pieces import UnreadableError

ENTITIES = "it declares XML entities, which are never expanded. Remove its <!DOCTYPE>"
ENDS = {"<!--": re.compile("-->"), "<![CDATA[": re.compile(r"\]\]>")}
_BARE_AMPERSAND = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!#?\w+;)", re.DOTALL)
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def tree_of(raw: str) -> Element:
    """Returns the element without prefixes. An unknown entity, perhaps HTML's, stays as text."""
    builder, depth = TreeBuilder(), 0

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if (depth := depth + 1) > limits.NESTING:
            raise UnreadableError(limits.TOO_DEEP)
        builder.start(name.rpartition(":")[2], attributes)

    def end(name: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(name.rpartition(":")[2])

    parser = expat.ParserCreate()
    parser.UseForeignDTD(True)
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = builder.data
    parser.SkippedEntityHandler = lambda name, _: builder.data(f"&{name};")
    text = _BARE_AMPERSAND.sub(lambda match: match[1] or "&amp;", _FORBIDDEN.sub(" ", raw))
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise UnreadableError(f"its XML is malformed on its line {error.lineno}: {cause}") from None
    return builder.close()


def text_at(parent: Element, path: str) -> str:
    element = parent.find(path)
    return "" if element is None else content_of(element).strip()


def content_of(element: Element) -> str:
    if element.tag == "math" and len(element):  # cleaning reads MathML
        return tostring(element, "unicode").rpartition("</math>")[0] + "</math>"
    text = (element.text or "") + "".join(content_of(e) + (e.tail or "") for e in element)
    if element.tag == "tex-math":
        return f"${text}$"
    if element.tag == "a" and (address := element.get("href")):
        return f"[{text}]({address})"
    if element.tag in ("sup", "sub", "inf"):
        return f"<{element.tag}>{text}</{element.tag}>"
    return f" {text} " if element.tag in ("p", "par", "br") else text
