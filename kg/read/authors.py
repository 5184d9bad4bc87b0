"""Lists of authors, however they are joined, to names with the given name first."""

import re
from collections.abc import Sequence

_SUFFIX = re.compile(r"(?:jr|sr|ii|iii|iv|inc|ltd|llc)\.?", re.IGNORECASE)
_INITIALS = re.compile(r"(?:[^\W\d_a-z]\.[ -]?){1,4}|[A-Z]{1,2}")
_NOBODY = re.compile(r"others|et\.? al\.?|\[?anonymous\]?|\[no author name available\]|na", re.I)
# A semicolon, unless it ends an entity such as "&ouml;".
_SEPARATOR = re.compile(r"(?<!&\w{3})(?<!&\w{4})(?<!&\w{5})(?<!&\w{6})[;；|、](?: ?and )?")
_SURNAMES_AND_INITIALS = re.compile(r"(?:(?:(?!and )[\w'-]{2,}+ )++(?:-?[A-Z]\.)++ *+){2,}")
_SURNAME_FIRST = re.compile(
    r"(?P<surname>(?:[^\W\d_][\w'’-]+ ){0,3}?[^\W\d_][\w'’-]+) "
    r"(?P<initials>(?:[^\W\d_a-z](?:\.[ -]?|-)?){1,4})(?P<suffix> (?:[JS]r\.?|2nd|3rd|II|III))?"
)
# Capitals that may as well be a surname, as in "Ying WU", or the end of a name.
_NO_INITIALS = re.compile(r"[DFGHLSWXY]U|[JLQ]I|[HLY]E|MA|NG|AI|I[IV]|(?=.*[AEIOU])\w{3,}")
_GROUP = re.compile(r"\b(?:Group|Team|Consortium|Collaborat\w+|Investigators|Network|Study)\b")
_TRAILING_NOTE = re.compile(r" ?\([^()]*\)$| \[[^\[\]]*\]$")  # an affiliation, a number, a role


def split_authors(text: str) -> list[str]:
    text = text.strip()
    if _SEPARATOR.search(text):
        names = _SEPARATOR.split(text)
    elif _SURNAMES_AND_INITIALS.fullmatch(text):
        names = re.split(r"(?<=[A-Z]\.) +(?=\w\w)", text)  # Ovid's "Vale O. Rusk T."
    else:
        groups = re.split(r"\s(?:and|AND|&)\s", re.sub(r"\([^()]*\)", "", " ".join(text.split())))
        names = [name for group in groups for name in _split_at_commas(group)]
    return [given_first(name) for name in names if name.strip()]


def split_run_together(text: str) -> list[str]:
    """Returns the names in "Ona ValeTam Rusk", which is how Springer's tables join them."""
    if re.search("[,;]", text):
        return split_authors(text)
    names, start = [], 0
    for seam in re.finditer(r"(?<=[\w.])(?=[^\W\d_a-z]\S* )", text):
        name, letter = text[start : seam.start()], text[seam.start()]
        is_whole = " " in name and not re.search(
            r"(?:\b(?:Mc|Mac|D[aeiu]|L[ae]|Van)|\b\w\.)$", name
        )
        if is_whole and letter.isupper() and not name[-1].isupper():
            names.append(name)
            start = seam.start()
    return [*names, text[start:]]


def given_first(name: str) -> str:
    """Turns "King, Jr., Martin" into "Martin King Jr.", and "et al." into nothing."""
    name = _TRAILING_NOTE.sub("", name.strip())
    if _NOBODY.fullmatch(name):
        return ""
    parts = [part for part in map(str.strip, name.split(",")) if part]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    rest = [part for part in parts[1:] if part not in suffixes]
    return " ".join([*rest, *parts[:1], *suffixes])


def with_initials_first(names: Sequence[str]) -> Sequence[str]:
    """Turns "Devlin J" into "J Devlin", if most of the list is written so, as in PubMed.

    Among names in full, "Kannan A" is a given name and an initial, and stays.
    """
    if 2 * sum(not name[-1].islower() or name.endswith(("Jr", "rd")) for name in names) < len(
        names
    ):
        return names  # the common case
    people = [name for name in names if not _GROUP.search(name)]
    matches = filter(None, map(_SURNAME_FIRST.fullmatch, people))
    found = {match[0]: match for match in matches if match["initials"].isupper()}
    is_plain = not all(_NO_INITIALS.fullmatch(match["initials"]) for match in found.values())
    if not is_plain or 2 * len(found) <= len(set(people)):
        return names
    return [
        found[name].expand(r"\g<initials> \g<surname>\g<suffix>") if name in found else name
        for name in names
    ]


def _split_at_commas(text: str) -> list[str]:
    """Returns two names for "Ada Byron, Alan Turing", but one for "Byron, Ada"."""
    names: list[str] = []
    parts = [part for part in map(str.strip, re.split("[,，]", text)) if part]
    if len(parts) == 2 and "，" not in text and not _are_two_people(*parts):
        return [text]
    for part in parts:
        if names and (_INITIALS.fullmatch(part) or _SUFFIX.fullmatch(part)):
            names[-1] += ", " + part
        else:
            names.append(part)
    return names


def _are_two_people(first: str, second: str) -> bool:
    is_chinese = re.fullmatch(r"[\u4e00-\u9fff]{2,4}", first)
    is_surname = first[0].islower() and not first[-1].isupper() and first[-1] != "."  # "van Dam"
    return bool(is_chinese) or (" " in first and " " in second and not is_surname)
