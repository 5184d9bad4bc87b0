"""What the look of a line tells: a sentence's end, a title's capitals, a list of people."""

import re

_SENTENCE_END = re.compile(r"""(?:[.!?。！？…]["'”’)\]*_]{0,3}|https?://\S*[^\s-])$""")
_SMALL_WORDS = frozenset(
    "with from into over than that through without using towards under across between".split()
)
_NAME = re.compile(r"[^\W\d_][\w.'’()*†-]*(?: [^\W_][\w.'’()*†-]*){1,4}")
_NO_NAME = re.compile(r"\b(?:of|the|for|in|on|to|with|via|is|are|we|from)\b|[a-z]{4}\.", re.I)
_SECTION = re.compile(
    r"[\W_]{0,2}((?:background|introduction|context|importance|motivation|rationale|objectives?|aims?"
    r"|purpose|(?:study |research )?design|settings?|participants|patients|subjects|interventions?"
    r"|exposures?|(?:main |primary )?outcomes?|measurements|materials?|method(?:s|ology)?|approach"
    r"|(?:main |key )?(?:results?|findings)|conclusions?|discussion|interpretation|significance"
    r"|(?:\w+ )?(?:limitations|implications)|originality|availability|trial registration)"
    r"(?:(?:,? and |, |/| & | measure)[\w ,/]{1,35}?)?)[\W_]{0,2}?(?:[:：]|$)",
    re.IGNORECASE,
)


def section_of(text: str) -> str:
    """Returns the name of the part of a structured abstract that the text begins, if any."""
    return match[1].lower() if (match := _SECTION.match(text)) else ""


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-300:]))


def is_title_case(text: str, least_words: int = 2) -> bool:
    words = [word for word in text.split() if len(word) > 3 and word not in _SMALL_WORDS]
    return len(words) >= least_words and not any(word.islower() for word in words)


def count_people(text: str) -> int:
    """Returns how many names the text lists, or 0. One alone could as well be a short title."""
    if len(text) > 5000:
        return 0
    text = re.sub(r"^[Bb]y |,? et al\.?$", "", text.strip("*_ "))
    parts = [part for part in re.split(r" ?[,;·](?: and\b)? ?| and | & ", text) if part]
    names = [part for part in parts if _NAME.fullmatch(part) and not _NO_NAME.search(part)]
    sure = sum(name[0].isupper() and name.split()[-1][0].isupper() for name in names)
    return sure if sure > 0.6 * len(parts) and (len(parts) > 2 or sure == len(parts)) else 0
