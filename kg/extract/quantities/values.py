"""The numbers that may be results, as they are written."""

import re

import numpy as np

from kg.extract.encoder import Reading

_FAINT = 0.2
DIGITS = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?:[eE][-−]?\d+)?|\.\d+"
_VALUE = re.compile(
    rf"(?:{DIGITS})(?:(?:--?|–)(?:{DIGITS}))?"
    r"|(?:two|three|four|five|six|seven|eight|nine|ten)(?=[- ]?(?:fold|times|orders|percent))"
)
_EXPONENT = re.compile(r"\^[-−{(\d]|[⁻⁰¹²³⁴-⁹¼-¾⅐-⅞]")  # 10^6 is neither 10 nor 6, nor is 2½ 2
_AFTER_DIGIT = re.compile(r"\w\.?$")


def find_values(reading: Reading) -> list[tuple[int, int]]:
    """The offsets of the numbers at which the encoder sees a result."""
    text, values = reading.text.text, []
    end = reading.text.abstract_start
    for start in reading.pieces.starts[
        np.flatnonzero(reading.chances["value"][:, 0] < 1 - _FAINT)
    ].tolist():
        inside = text[start - 1 : start] not in "xX" and _AFTER_DIGIT.search(
            text, max(0, start - 2), start
        )
        if start >= end and not inside and (value := _VALUE.match(text, start)):
            end = value.end()
            if not _EXPONENT.match(text, end) and text[start - 1 : start] != "^":
                values.append(value.span())
    return values
