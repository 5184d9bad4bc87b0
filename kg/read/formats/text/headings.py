"""The venue and year in a heading such as "NeurIPS 2026 论文列表" or "Papers from ACL'23"."""

import re

_YEAR = re.compile(r"(?<![\d.])(?:19|20)\d\d(?!\d|\.\d)|(?<=[A-Za-z])\s?['’](\d\d)\b")
_HYPHENED = re.compile(r"\b([A-Z]{3,8})-(?=\d\d\b)")  # AAAI-25, but not CIFAR-10
_WORD = re.compile(r"[A-Za-z][A-Za-z&-]*[A-Za-z]|[A-Za-z]")
_ABOUT_A_LIST = frozenset(
    "a abstract abstracts accepted all and at best collection conference for "
    "from in list main my notes of on oral orals paper papers poster posters "
    "proceedings read reading selected spotlight spotlights submissions the "
    "to track workshop year january february march april may june july august "
    "september october november december".split()
)
_VENUES = frozenset(
    "aaai acl aistats arxiv coling colm colt corl cvpr eacl eccv emnlp iccv "
    "iclr icml icra ijcai interspeech jmlr kdd naacl nature neurips nips "
    "science sigir tacl tmlr uai wacv www".split()
)


def venue_and_year(heading: str) -> dict[str, str]:
    """Returns the year and the venue, which is a known one or an acronym beside the year."""
    heading = _HYPHENED.sub(lambda m: f"{m[1]}'" if m[1].lower() in _VENUES else m[0], heading)
    year = _YEAR.search(heading)
    found = {"year": f"20{year[1]}" if year[1] else year[0]} if year else {}
    for word in _WORD.finditer(heading):
        is_acronym = sum(map(str.isupper, word[0])) > 1 and word[0].lower() not in _ABOUT_A_LIST
        is_known = word[0].lower() in _VENUES and (year or is_acronym)
        if is_known or (is_acronym and year and 0 <= year.start() - word.end() <= 1):
            return found | {"venue": word[0]}
    return found


def names_a_list(line: str) -> bool:
    """Returns true for "ICLR 2025 accepted papers", but not for "The NTIRE 2024 Challenge"."""
    if len(line) > 80:
        return False
    found = venue_and_year(line)
    words = [word for word in _WORD.findall(line) if word != found.get("venue")]
    if any(word.lower() not in _ABOUT_A_LIST for word in words):
        return False
    chinese = len(re.findall("[\u4e00-\u9fff]", line))
    is_list = re.search(r"papers|abstracts|list|论文|摘要|列表", line, re.IGNORECASE)
    return bool(is_list or (found and chinese <= 6))
