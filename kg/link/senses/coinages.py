"""Which papers made a new thing. Two that coin the same name made two things."""

import re
from collections.abc import Sequence

from kg.link.names.context import Contexts, affinity
from kg.link.names.uses import Use
from kg.records import Entity

ESTABLISHED = 3  # papers that use a name without introducing it
_SURE = 0.6  # the confidence in "introduces" that needs no wording to back it
_SURE_OF_A_PHRASE = 0.8  # papers capitalise known terms too, as in "Ridge Regression"
_SAME_WORK = 0.45  # the affinity of two versions of one paper
_MOST_COMPARED = 50
_ANNOUNCES = re.compile(
    r"\b(?:propos|introduc|present|develop|releas|call|nam|dub|term|coin)\w*:? "
    r"(?:(?:it|the|as) )?$",
    re.IGNORECASE,
)


def find_coinages(uses: Sequence[Use], contexts: Contexts) -> list[list[Use]]:
    """Of the uses of one name, those that made a thing of their own, thing by thing."""
    if len(uses) == 1:
        return (
            [list(uses)] if uses[0].entity.role == "introduces" and _gives_a_name(uses[0]) else []
        )
    makers = [use for use in uses if is_credible_maker(use) and _gives_a_name(use)]
    if not makers:
        return []
    users = [use for use in uses if use.entity.role != "introduces"]
    if len(users) >= ESTABLISHED:
        usual = {short.key for use in users for short in use.shorts}
        makers = [use for use in makers if _is_new_despite_use(use, usual)]
    coinages: list[list[Use]] = []
    for use in makers:
        same = (made for made in coinages[:_MOST_COMPARED] if _same_work(made[0], use, contexts))
        if made := next(same, None):
            made.append(use)
        else:
            coinages.append([use])
    return coinages


def is_credible_maker(use: Use) -> bool:
    """Of a name that other papers write too, which makes a doubtful claim to it unlikely."""
    least = _SURE_OF_A_PHRASE if " " in use.name.text and not use.shorts else _SURE
    return use.entity.role == "introduces" and (
        use.entity.role_confidence >= least or announces(use)
    )


def is_surely_new(entity: Entity) -> bool:
    return entity.role == "introduces" and entity.role_confidence >= _SURE


def _gives_a_name(use: Use) -> bool:
    """A new task in plain words is the same whoever else claims it too."""
    if use.entity.type in ("Task", "Concept") and not use.name.compact:
        text = use.name.text
        return use.entity.type == "Concept" and text.istitle() and text in use.source.paper.abstract
    return bool(use.shorts) or not use.name.text.islower()


def _is_new_despite_use(use: Use, usual_shorts: set[str]) -> bool:
    """Most claims to a name that many use are errors of extraction, so more is asked of them."""
    if " " in use.name.text or use.name.text.islower() or use.shorts:
        return bool(use.shorts) and not any(short.key in usual_shorts for short in use.shorts)
    return announces(use)


def announces(use: Use) -> bool:
    """Its title begins with the name, or its abstract says "we propose" or the like before it."""
    paper = use.source.paper
    return paper.title.lower().startswith(f"{use.name.text.lower()}:") or any(
        _ANNOUNCES.search(paper.abstract[max(0, mention.start - 24) : mention.start])
        and not paper.abstract.startswith("-", mention.end)
        for mention in use.entity.mentions
        if mention.field == "abstract"
    )


def _same_work(one: Use, other: Use, contexts: Contexts) -> bool:
    if one.source is other.source or one.source.shares_authors(other.source):
        return True
    return affinity(contexts.vector(one.source), contexts.vector(other.source)) > _SAME_WORK
