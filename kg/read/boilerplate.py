"""What publishers put before and after an abstract, or in its place.

A cut sentence is a lost fact, and a notice that stays costs little. So a sentence goes only if all
of it reads as a notice: "Copyright by design is a principle" stays.
"""

import re

# "Abstract Argumentation is" and "Abstract Deep learning is" look alike, so without a colon or a
# dash the label goes only before a word that it cannot describe.
_OPENERS = (
    "A An The This These That We Our I It There Here In On At For From With Without By To As Of "
    "Over Under Among Across Through During Since Given Despite Although Though While When If "
    "Whether How What Why Many Most Some Several Recent Recently Currently Today Nowadays Due "
    "Background Backgrounds Objective Objectives Purpose Aim Aims Introduction Motivation Context"
)
_LABEL = re.compile(
    r"(?:(?i:abstract|summary|摘\s?要)\s?(?:[:：—]|\.(?![a-z])|[-–](?=\s?[A-Z][a-z]*,? ))|【摘要】"
    r"|ABSTRACT\s(?=[A-Z][a-z ])|Abstract(?=[A-Z][a-z]+ (?!is |a |an )[a-z]+(?<!s) )"
    rf"|(?:Abstract|Summary)\s?(?=[A-Z])(?=(?i:{'|'.join(_OPENERS.split())})[ ,:.]))\s*"
)
_PLACEHOLDER = re.compile(
    r"\W*(?:no abstract(?: is)?(?: available| provided| found)?|abstract(?: is)?(?: not available"
    r"| unavailable)?|not available|n/?a|nan|none|null|无)?\W*",
    re.IGNORECASE,
)
_DATABASE_TAG = re.compile(
    r" ?\[(?i:abstract from (?:author|publisher)s?|publication abstract|copyright &y& [^\]]{1,40}"
    r"|extracted from the article)\]| ?\(PsycI(?:NFO|nfo) Database Record[^.]{0,60}reserved\)\.?"
)
_CUT_SHORT = re.compile(
    r"(?:(?: ?(?:\.{3}|…))? ?[(\[](?:abstract )?truncated[ \w]{0,20}[)\]]\.?"
    r"| ?(?:\.{3}|…) ?[(\[]?(?:(?:show|read|see|view) more|expand)[)\]]?| ?\.{3} ?\(more\))$",
    re.IGNORECASE,
)
# EBSCO's paragraph is the last thing in a record, and its wording varies.
_EBSCO = re.compile(
    r"(?:^|(?<=[.!?)\]\"”。]) ?)Copyright of (?:(?!Copyright of ).){1,300}?"
    r" is the property of [^a-z].{0,200}?"
    r" (?:and (?:its|their) content|and) (?:may|can) ?not be (?!.*\b(?:[Ww]e|[Oo]ur)\b).{1,1000}$"
)
_YEAR = r"(?:19|20)\d\d"
_SIGN = r"(?:[©Ⓒⓒ]|\([cC]\))"
_DATED = re.compile(rf"(?:(?:Crown )?(?i:copyright):? ?)?[©Ⓒⓒ],? ?{_YEAR}")
_OPENING = re.compile(
    rf"{_SIGN}|(?:Crown )?(?:Copyright|COPYRIGHT)\b|(?i:all rights reserved)|Published by "
    r"|This article is protected by copyright"
)
_OWNER = re.compile(
    r"(?i:\b(?:authors?|elsevier|springer|wiley|oxford|ieee|acm|aaai|bmj|spie|ltd|inc|gmbh|press"
    r"|society|association|publish\w+|rights reserved)\b|protected by copyright)"
)
# With names, years and signs, these words make up a notice.
_NOTICE_WORDS = frozenset(
    "a al all an and are article author authors behalf by c company copyright de der employer et "
    "exclusive for fur für held in is its la licence license licensed licensee of on or owner "
    "paper part permitted protected publication published reserved right rights s the their this "
    "to trading und under use".split()
)
_LICENCE = re.compile(
    r"(?:© ?)?(?:This (?:is an open.access|(?:article|work) is (?:an open.access|distributed under"
    r"|licensed|published by))|All rights (?:are )?reserved(?:,| for)|No commercial (?:re-)?use\."
    r"|Re-use permitted|See rights and permissions|For (?:commercial re-use|permissions)"
    r"|Personal use (?:of this material )?is permitted|Use permitted under|License details:"
    r"|Permission from IEEE|Publication rights licensed)",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(
    r"(?:(?<=[.!?。])|(?<=[.!?。][)\]”\"]))(?: (?![a-z])| ?(?=[©Ⓒⓒ]))"
    rf"|(?<=[)\]])(?<!\([cC]\)) (?={_SIGN} ?{_YEAR}|Copyright {_SIGN})"
)
# Scopus runs a notice into the first sentence: "© 2019 Elsevier LtdWe study".
_RUN_IN = re.compile(r"(?:Ltd|Inc\.|B\.V\.|IEEE\.?|Authors?(?:\(s\))?\.?|reserved\.) ?(?=[A-Z])")
_SIGNS = ("©", "ⓒ", "(c)", "copyright", "rights reserved", "published by")  # a cheap first look
_LONGEST_NOTICE = 300


def without_boilerplate(abstract: str) -> str:
    """Returns the abstract without labels, notices and placeholders."""
    while (shorter := _stripped(abstract)) != abstract:
        abstract = shorter
    return abstract


def _stripped(abstract: str) -> str:
    if len(abstract) < 40 and _PLACEHOLDER.fullmatch(abstract):
        return ""
    if label := _LABEL.match(abstract):
        return abstract[label.end() :]
    if abstract.endswith("</ETX>") and "<ETX" in abstract:  # IEEE's old mark for the end of text
        return abstract[: abstract.rindex("<ETX")].rstrip("< ")
    if abstract.endswith("△ Less"):  # the button that folds an abstract on arXiv
        return abstract.removesuffix("△ Less").rstrip()
    ending = abstract[-50:].lower()
    may_be_cut = "truncated" in ending or "more" in ending or "expand" in ending
    if may_be_cut and (note := _CUT_SHORT.search(abstract, max(0, len(abstract) - 50))):
        return abstract[: note.start()] + "…"  # by which a merge knows to prefer the whole text
    if "[" in abstract or "(Psyc" in abstract:
        abstract = _DATABASE_TAG.sub("", abstract).strip()
    if not any(map(abstract.lower().__contains__, _SIGNS)):
        return abstract
    return _without_notices(_without_run_in_notice(_EBSCO.sub("", abstract)))


def _without_run_in_notice(abstract: str) -> str:
    """Returns the abstract without a notice that begins or ends it with no full stop between."""
    for end in _RUN_IN.finditer(abstract, 0, _LONGEST_NOTICE):
        first = _SENTENCE_END.split(abstract[end.end() :], maxsplit=1)[0]
        is_done = not (_is_only_names(first) or _LICENCE.match(first))
        if is_done and _opens_notice(abstract[: end.end()]):
            return abstract[end.end() :]
    if last := _DATED.search(abstract, max(0, len(abstract) - _LONGEST_NOTICE)):
        notice = abstract[last.start() :]
        if _is_only_names(notice) and _OWNER.search(_SENTENCE_END.split(notice)[0]):
            return abstract[: last.start()].rstrip()
    return abstract


def _without_notices(abstract: str) -> str:
    kept: list[str] = []
    sentences, in_notice = _SENTENCE_END.split(abstract), False
    for at, sentence in enumerate(sentences):
        goes_on = in_notice and (_is_only_names(sentence) or _LICENCE.match(sentence))
        is_last = at == len(sentences) - 1
        is_dated = kept and is_last and _DATED.match(sentence) and _OWNER.search(sentence)
        in_notice = bool(goes_on or is_dated or _opens_notice(sentence))
        if not in_notice:
            kept.append(sentence)
    return abstract if len(kept) == len(sentences) else " ".join(kept)


def _opens_notice(sentence: str) -> bool:
    is_signed = re.search(_YEAR, sentence) or _OWNER.search(sentence) or sentence[:1] == "©"
    is_notice = _is_only_names(sentence) or _LICENCE.match(sentence)
    return bool(_OPENING.match(sentence) and is_signed and is_notice)


def _is_only_names(text: str) -> bool:
    """Returns whether the text has nothing but names, years and the words of a notice."""
    text = re.sub(r"\((?:https?:|www\.)\S+\)", "", text)
    if len(text) > _LONGEST_NOTICE or re.search(r"[%=]|//|\d\.\d|(?<!Copyright):", text):
        return False
    words = re.findall(r"[^\W\d]+", text)
    is_shouted = text.isupper() and not _OWNER.search(text) and len(words) > 4
    return not is_shouted and all(
        word[0].isupper() or word in _NOTICE_WORDS or re.search("[A-Z]", word) for word in words
    )
