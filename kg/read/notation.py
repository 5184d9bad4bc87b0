"""Powers, indices, fractions and roots in one line of text, written so that they keep their value.

`before` and `after` are the characters that will stand on either side.
"""

import re
import unicodedata

_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_FRACTIONS = {
    unicodedata.normalize("NFKC", sign).replace("⁄", "/"): sign for sign in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑⅒"
}
_INTEGER = re.compile(r"[-+−]?[0-9]+|[0-9]*[-+−]")  # or an ion's charge
_TERM = re.compile(r"[-+−]?[\w.*′\u0300-\u036f]*|\([^()]*\)")
_FACTOR = re.compile(r"[-+−]?(?:[\d.,]*|[^\W\d][\d′\u0300-\u036f]*(?:_\w+)?)[⁰¹²³⁴-⁹]*|\([^()]*\)")


def superscript(script: str, before: str, after: str) -> str:
    """Returns "³" for a whole number, and "^n" or "^(n+1)" for any other power."""
    if script in ("∘", "°"):
        return "°"
    if not script.strip("*∗′†‡®™") or (script in ("th", "st", "nd", "rd") and before.isalnum()):
        return script
    if script.strip("+") == "" and before.isalpha():
        return script  # Na+, NLP++
    if _INTEGER.fullmatch(script) and not (before.isdigit() and not before.isdecimal()):
        return script.translate(_RAISED)
    return "^" + _enclosed(script, _TERM, after)


def subscript(script: str, before: str, after: str) -> str:
    """Returns a number as it is after a letter (F1, CO2, π0.5), and else "₂" or "_i"."""
    if not script.strip("*∗+′"):
        return script
    if re.fullmatch(r"[0-9.]+|∞", script):
        if not (before.isnumeric() or after.isnumeric()):
            return script
        if script.isdigit():
            return script.translate(_LOWERED)
    return "_" + _enclosed(script, _TERM, after if after.isdigit() else "")


def fraction(above: str, below: str, before: str, after: str) -> str:
    """Returns "1/2", in brackets beside a factor or under a power, and "½" after a number."""
    text = f"{_enclosed(above, _TERM)}/{_enclosed(below, _FACTOR)}"
    if before.isdecimal() and above.isdecimal() and below.isdecimal():
        return _FRACTIONS.get(text, f" {text}")
    touches = (
        before.isalnum() or before in ("/", "√", ")") or after.isalnum() or after in ("^", "(")
    )
    return f"({text})" if touches else text


def root(radicand: str, degree: str, before: str, after: str) -> str:
    """Returns "√2", "√(2n)" or "³√n", with a "·" where the degree could pass for a power."""
    text = "√" + _enclosed(radicand, _FACTOR, after)
    if degree in ("", "2"):
        return text
    if not degree.isdecimal():
        return f"({radicand})^(1/{_enclosed(degree, _FACTOR)})"
    return "·" * before.isalnum() + degree.translate(_RAISED) + text


def _enclosed(text: str, single: re.Pattern[str], after: str = "") -> str:
    is_clear = single.fullmatch(text) and (text.endswith(")") or not after.isalnum())
    return text if is_clear else f"({text})"
