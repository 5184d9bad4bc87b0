"""The words of a PDF's page as PDFium gives them, with accents and ligatures mended."""

import ctypes
import math
import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from kg.read import limits
from kg.read.formats.pdf.glyphs import characters_of
from kg.read.pieces import UnreadableError

MAYBE_SPACE = "\x1f"  # where an accent stood, around which PDFium may have added spaces

_ACCENTS = {
    "`": "\u0300", "´": "\u0301", "ˆ": "\u0302", "˜": "\u0303", "¯": "\u0304", "˘": "\u0306",
    "˙": "\u0307", "¨": "\u0308", "˚": "\u030a", "˝": "\u030b", "ˇ": "\u030c", "¸": "\u0327",
    "˛": "\u0328",
}  # fmt: skip
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_HYPHENS = dict.fromkeys((0xAD, 0x2010, 0x2011, 0xFFFE), "-")
_SIGNS = _LIGATURES | _HYPHENS | {ord("˜"): "~"}
_WORD = re.compile(r"([^\s\ufffe]+\ufffe?|\ufffe)(\s*)")  # U+FFFE is a hyphen that ends a line


class Run(NamedTuple):
    """A word, or a part of one in a type of its own."""

    text: str
    after: str  # a space, MAYBE_SPACE or nothing
    left: float
    right: float
    baseline: float
    size: float
    font: str
    is_upright: bool


def runs_of(page: Any) -> list[Run]:
    """Returns the runs of one of pypdfium2's pages, in the order in which they are drawn."""
    with closing(page.get_textpage()) as text_page:
        if text_page.count_chars() > limits.PDF_PAGE_CHARACTERS:
            raise UnreadableError(
                f"a page has more than the limit of {limits.PDF_PAGE_CHARACTERS:,} characters"
            )
        return [run for run in _runs(text_page, page.get_bbox()[3]) if run.size > 1]


def _runs(text_page: Any, top: float) -> Iterator[Run]:
    raw, letters = text_page.raw, _letters(text_page)
    x, y, box, matrix = ctypes.c_double(), ctypes.c_double(), pdfium.FS_RECTF(), pdfium.FS_MATRIX()
    font = ctypes.create_string_buffer(256)

    def drawn_by(index: int) -> bytes:
        return bytes(pdfium.FPDFText_GetTextObject(raw, index))

    for word in _WORD.finditer("".join(letter[0] for letter in letters)):
        first, end = word.span(1)
        cuts = [first, end]
        if drawn_by(first) != drawn_by(end - 1):
            cuts[1:1] = [at for at in range(first + 1, end) if drawn_by(at) != drawn_by(at - 1)]
        space = MAYBE_SPACE if MAYBE_SPACE in word[2] else word[2] and " "
        for start, stop in pairwise(cuts):
            pdfium.FPDFText_GetCharOrigin(raw, start, x, y)
            pdfium.FPDFText_GetLooseCharBox(raw, stop - 1, box)
            pdfium.FPDFText_GetMatrix(raw, start, matrix)
            font.value = b""
            pdfium.FPDFText_GetFontInfo(raw, start, font, len(font), None)
            size = abs(pdfium.FPDFText_GetFontSize(raw, start)) * math.hypot(matrix.c, matrix.d)
            if math.isfinite(size + x.value + y.value + box.right):
                yield Run(
                    text=_mended("".join(letters[start:stop])),
                    after=space if stop == end else "",
                    left=x.value,
                    right=box.right,
                    baseline=top - y.value,
                    size=size,
                    font=font.value.decode("latin-1").rpartition("+")[2],
                    is_upright=abs(matrix.b) < 0.1 * abs(matrix.a),
                )


def _letters(text_page: Any) -> list[str]:
    """Returns the characters. TeX draws an accent apart, so each is put on the letter under it."""
    letters = characters_of(text_page)
    for at, letter in enumerate(letters):
        if letter in _ACCENTS:
            left, bottom, right, top = text_page.get_charbox(at)
            for near in range(min(at + 3, len(letters) - 1), max(at - 150, -1), -1):
                if letters[near].isalpha() and letters[near] not in _ACCENTS:
                    box = text_page.get_charbox(near)
                    is_level = max(bottom - box[3], box[1] - top) < 0.7 * (box[3] - box[1])
                    if is_level and box[0] <= (left + right) / 2 <= box[2]:
                        letters[near] = letters[near].replace("ı", "i") + _ACCENTS[letter]
                        letters[at] = MAYBE_SPACE
                        break
    return letters


def _mended(text: str) -> str:
    if text.isascii():
        return text
    # PDFium gives a letter of mathematics as two surrogates.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = re.sub("[\U0001d400-\U0001d7ff]", lambda m: unicodedata.normalize("NFKC", m[0]), text)
    return unicodedata.normalize("NFC", text.translate(_SIGNS))
