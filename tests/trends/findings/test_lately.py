from kg.trends.findings.lately import picking_up
from tests.trends.simulated import BACKGROUND, field


def test_what_picks_up_is_set_against_the_papers_just_before(corpus):
    chances = {"lately": [0.02] * 7 + [0.2], "long ago": [0] * 4 + [0.3] * 4}
    papers = corpus(field(BACKGROUND | chances))
    found = picking_up(papers)
    assert (found.names, found.totals) == (("just before", "since 2019"), (300, 150))
    assert [each.group.label for each in found.differences if each.more_in] == ["lately"]
    assert picking_up(papers, 2016).differences[0].group.label == "long ago"
    assert picking_up(papers, 2030) is None
