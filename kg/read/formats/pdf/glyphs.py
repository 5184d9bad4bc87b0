"""The characters of a PDF's page, also where a font does not say which ones it draws."""

import re
from typing import Any

import pypdfium2.raw as pdfium

UNKNOWN = "\ufffd"
LINE_END_HYPHEN = "\ufffe"

# TeX's bitmap fonts name no characters, but keep them at the places of its two encodings.
_LIGATURES = ("ff", "fi", "fl", "ffi", "ffl")
_OT1 = dict(enumerate((*_LIGATURES, "ı", "ȷ", "`", "´", "ˇ", "˘", "¯", "˚", "¸", "ß"), 11))
_OT1 |= {34: "”", 92: "“", 123: "–", 124: "—", 127: "¨"}
_T1 = dict(enumerate(_LIGATURES, 27)) | {16: "“", 17: "”", 21: "–", 22: "—", 255: "ß"}


def characters_of(text_page: Any) -> list[str]:
    """Returns the text of each glyph on one of pypdfium2's text pages."""
    raw = text_page.raw
    codes = [pdfium.FPDFText_GetUnicode(raw, at) for at in range(text_page.count_chars())]
    characters = [chr(code) if code < 0x110000 else UNKNOWN for code in codes]
    for at, code in enumerate(codes):
        if code < 32 and code not in b"\t\n\r":
            characters[at] = _by_shape(text_page, at)
    unnamed = _unnamed_in_prose(raw, codes, "".join(characters))
    encoding = _OT1 if any(11 <= codes[at] <= 15 for at in unnamed) else _T1
    for at in unnamed:
        characters[at] = encoding.get(codes[at], characters[at])
    return characters


def _by_shape(text_page: Any, at: int) -> str:
    if pdfium.FPDFText_IsHyphen(text_page.raw, at) == 1:
        return LINE_END_HYPHEN
    left, bottom, right, top = text_page.get_charbox(at)
    return "−" if 0 < top - bottom < 0.2 * (right - left) else UNKNOWN


def _unnamed_in_prose(raw: Any, codes: list[int], text: str) -> list[int]:
    """Returns the unnamed glyphs of fonts that set words. Those of mathematics differ."""

    def font(at: int) -> bytes:
        return bytes(pdfium.FPDFTextObj_GetFont(pdfium.FPDFText_GetTextObject(raw, at)))

    unnamed = [
        at
        for at, code in enumerate(codes)
        if (code in _OT1 or code in _T1) and pdfium.FPDFText_HasUnicodeMapError(raw, at) == 1
    ]
    words = re.finditer("[a-z]{4,}", text) if unnamed else ()
    prose_fonts = {font(word.start()) for word in words}
    return [at for at in unnamed if font(at) in prose_fonts]
