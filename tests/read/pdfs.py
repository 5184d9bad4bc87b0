"""Small PDFs of an invented paper, set in the fonts that every reader has."""

import textwrap

from tests.read.exports import PAPERS

TITLE, ABSTRACT = PAPERS[1].title, PAPERS[1].abstract
INTRODUCTION = (
    "Forgetting is an old problem in the study of learning, and we begin this paper with a "
    "review of the work that is known. Marmalade is a word that only the body has. "
) * 3
_FONTS = {"roman": "Times-Roman", "bold": "Times-Bold"}


def line(text, x, y, size=10, font="roman"):
    """Returns the commands for a line, `y` points from the top. Braces raise what they enclose."""
    shown = ""
    for at, part in enumerate(text.replace("}", "{").split("{")):
        scale, rise = (0.7, 0.35 * size) if at % 2 else (1, 0)
        shown += f"/{font} {size * scale} Tf {rise} Ts <{part.encode('cp1252').hex()}> Tj "
    return f"BT {x} {792 - y} Td {shown}ET\n"


def block(text, x, y, letters=90, size=10, font="roman"):
    rows = textwrap.wrap(text, letters) if isinstance(text, str) else text
    return "".join(line(row, x, y + 1.2 * size * at, size, font) for at, row in enumerate(rows))


def top(title=TITLE):
    return (
        line(title, 100, 100, 17, "bold")
        + line("Ada Byron{1,*}, José van Müller{2} and Wei Zhang{1}", 150, 140, 12)
        + line("{1}Department of Memory, University of Nowhere", 150, 158, 9)
    )


def body(x=72, y=400, letters=110):
    return line("1 Introduction", x, y, 12, "bold") + block(INTRODUCTION, x, y + 20, letters)


def paper(abstract=ABSTRACT, more="", title=TITLE):
    heading = line("Abstract", 280, 200, 12, "bold")
    return pdf(top(title) + heading + block(abstract, 120, 220) + body() + more)


def pdf(*pages, size=(612, 792), trailer=""):
    fonts = "".join(
        f"/{name} <</Type/Font/Subtype/Type1/BaseFont/{font}/Encoding/WinAnsiEncoding>>"
        for name, font in _FONTS.items()
    )
    glyph = 3 + 2 * len(pages)
    fonts += (  # as TeX embeds one: its glyphs have names that say nothing
        "/bitmap <</Type/Font/Subtype/Type3/FontMatrix[.001 0 0 .001 0 0]/FontBBox[0 0 450 700]"
        f"/FirstChar 0/LastChar 127/Widths[{'450 ' * 128}]/CharProcs<</a0 {glyph} 0 R>>"
        f"/Encoding<</Differences[0{'/a0' * 32}/space{'/a0' * 95}]>>>>"
    )
    kids = " ".join(f"{3 + 2 * at} 0 R" for at in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for page in pages:
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 {size[0]} {size[1]}]"
            f"/Resources<</Font<<{fonts}>>>>/Contents {len(objects) + 2} 0 R>>"
        )
        objects.append(f"<</Length {len(page)}>>\nstream\n{page}\nendstream")
    box = "450 0 0 0 400 600 d1 0 0 400 600 re f"
    objects.append(f"<</Length {len(box)}>>\nstream\n{box}\nendstream")
    text, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{content}\nendobj\n"
    ending = f"trailer\n<</Root 1 0 R/Size {len(objects) + 1}{trailer}>>\nstartxref\n{len(text)}"
    return f"{text}{table}{ending}\n%%EOF\n".encode()
