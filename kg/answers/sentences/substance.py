"""Whether a sentence states something, and whether it can be read without its abstract."""

import re

from kg.graph.word_vectors import singular, words_of

_LEAST_WORDS = 3
# What any abstract may say, whatever its subject.
_STOCK = """
    ablation about achieve achieved achieving across additional additionally address advantage all
    also although analyse analysis analyze approach art aspect baseline been being benchmark
    benefit both but challenge challenging claim clearly component comprehensive concern
    conclusion conduct conducted confirm confirmed consistently contribution critical crucial
    current dataset demonstrate demonstrated demonstrating design despite detailed difficult
    diverse do doe each effective effectively effectiveness efficacy empirical empirically
    evaluate evaluation even evidence existing experiment experimental expose extensive face field
    finally find finding first framework further furthermore future general great highlight how
    however hypothesis identify importance important improvement indicate insight interesting
    issue key large largely limitation limited main major many may method model more moreover most
    much multiple need new non notably novel number observation observe offer open other overall
    paper performance perspective phenomenon potential present previous prior problem promise
    promising proposed prove provide qualitative quantitative question remain research result
    reveal serious several show showing shown significant significantly so some still strong study
    substantial suffer suggest superiority support task than them there they those three through
    thus trivial two uncover underscore unfortunately urgent us useful usefulness validate
    validated various verify very was well were what when where whether will work yet
"""
_STOCK_WORDS = frozenset(map(singular, _STOCK.split()))
_NOTICE = re.compile(
    r"^\W*(?:(?:content|trigger) )?(?:warning|disclaimer|caution)\b|https?://"
    r"|\bpaper (?:may )?(?:contain|include)s? .*(?:harmful|offensive|sensitive|unsafe)"
    r"|\bwe (?:hope|believe (?:that )?(?:this|our)|discuss|conclude (?:by|with))\b",
    re.IGNORECASE,
)
# A closing sentence that praises the work, where the first thing said of it is no fact.
_PRAISE = re.compile(
    r"\b(?:our|these|this)(?: [\w-]+){0,2}? (?:findings?|"
    r"results?|work|study|analys[ie]s|insights?|research|observations?|paper|experiments?)"
    r"(?: \w+ly| also| thus| further| will| can| not only)* (?:offer|provide|pave|open|shed|"
    r"contribute|advance|bridge|lay|aid|inform|establish|position|represent|serve|call|underscore|"
    r"underline|emphasi[sz]e|highlight|expose|uncover|identify)s?\b(?! evidence\b)",
    re.IGNORECASE,
)
_APPROVAL = re.compile(
    r"\b(?:demonstrat|show|validat|verif|confirm|prov|highlight|reveal)\w* (?:the|its|their) "
    r"(?:\w+ ){0,2}(?:effectiveness|efficacy|superiority|contributions?|usefulness|validity)\b",
    re.IGNORECASE,
)
_DEFINITE = re.compile(
    r"\d\s?[%×]|\b\d+\.\d+\b|: |\b(?:that|than)\b|outperform|surpass"
    r"|(?:achiev|set|establish)\w* (?:\w+ ){0,2}(?:state.of.the.art|SOTA)",
    re.IGNORECASE,
)
_OPENER = re.compile(
    r"\(?\d\) |(?:(?:To|Based|Building|Motivated|Inspired|Towards?)\b[^,:;]{0,30}"
    r"\b(?:this|these|that|them|it|above|gaps?)\b(?: [\w-]+){0,2}"
    r"|(?:In|For) this (?:paper|work|study|article|report|reason|purpose)"
    r"|In (?:response|contrast|addition|particular)|For (?:example|instance)"
    r"|However|Moreover|Furthermore|Additionally|Finally|Therefore|Thus|Hence|Here|Accordingly|So"
    r"|Specifically|Notably|Importantly|Crucially|Consequently|Besides|First|Second|Third), "
)
_CONCESSION = re.compile(r"^(?:(?:While|Although|Though|Despite)\b[^,]*, |.*, (?:yet|but) )")
_MORAL = re.compile(
    r"(?:,| and) (?:highlight|underscor|emphasi[sz]|pav|offer|provid|motivat|call)(?:ing|e)? .*"
)
_REFERS_BACK = re.compile(
    r"^(?:\S+ ){0,3}?(?:this|these|such|it|its|they|their|them)\b"
    r"(?! (?:paper|work|study|results|findings)\b)",
    re.IGNORECASE,
)


def telling_words(sentence: str) -> list[str]:
    """Returns the words that are particular to a sentence's subject."""
    return [word for word in words_of(sentence) if word and word not in _STOCK_WORDS]


def is_definite(sentence: str) -> bool:
    """Says whether a sentence has a number, a comparison or a clause that spells out its point."""
    return bool(_DEFINITE.search(sentence))


def states_something(sentence: str) -> bool:
    """Returns False for a notice, for self-praise, and for a sentence of stock phrases."""
    if _NOTICE.search(sentence):
        return False
    if not is_definite(sentence) and (_PRAISE.search(sentence) or _APPROVAL.search(sentence)):
        return False
    return len(set(telling_words(_MORAL.sub("", sentence)))) >= _LEAST_WORDS


def without_opener(sentence: str) -> str:
    """Returns the sentence without a start that only links it back, as "To this end," does."""
    while opener := _OPENER.match(sentence):
        sentence = sentence[opener.end() :]
    return sentence


def stands_alone(sentence: str) -> bool:
    """Returns False if the sentence starts by pointing to an earlier one, as "They fail" does."""
    return not _REFERS_BACK.search(without_opener(sentence))


def main_clause(sentence: str) -> str:
    """Returns the sentence without what it concedes first, and without the moral at its end."""
    clause = _MORAL.sub("", _CONCESSION.sub("", without_opener(sentence)))
    return clause if len(set(telling_words(clause))) > _LEAST_WORDS else sentence
