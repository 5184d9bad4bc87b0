import pytest

from kg.read.boilerplate import without_boilerplate
from kg.read.markup import plain_text

ADDED = [
    "Abstract: %s",
    "Abstract %s",
    "Abstract%s",
    "ABSTRACT %s",
    "Abstract—%s",
    "摘要：%s",
    "%s © 2024 Elsevier B.V.",
    "%s (C) 2010 Elsevier Inc. All rights reserved.",
    "%s Copyright © 2021 for this paper by its authors.",
    "%s Copyright (c) 2012 John Wiley & Sons, Ltd.",
    "%s& COPY; 2023 The Author(s).",
    "%s © 2023, The Author(s), under exclusive licence to Made-up Press.",
    "%s © 2020 by the authors. Licensee MDPI, Basel, Switzerland.",
    "%s (c) 2021 The Authors. This is an open access article under some licence.",
    "%s (PsycInfo Database Record (c) 2020 APA, all rights reserved)",
    "%s [ABSTRACT FROM AUTHOR]",
    "%s [ABSTRACT FROM PUBLISHER] Copyright of J. of Maps is the property of Made-up Press and "
    "its content may not be copied. However, readers may print it. " + "It may be abridged. " * 30,
    "%s Copyright of <i>eMaps</i> is the property of Maps Inc. and may not be passed on.",
    "© 2019 IEEE. %s",
    "© 2019 Elsevier Ltd%s",
    "© 2019 Elsevier B.V. All rights reserved. %s",
    "© 2020 The Authors %s",
]
OWN = [
    "Abstract reasoning is hard.",
    "Abstract Meaning Representation (AMR) is a graph.",
    "Abstract Argumentation is a formalism.",
    "Abstract Interpretation proves programs right.",
    "Abstract- and concrete-level tasks differ.",
    "Summary statistics are enough.",
    "Summary Statistics are enough.",
    "Copyright law matters. We study it.",
    "It runs in Matlab© and is fast.",
    "Data is scarce. All rights reserved works make up 40% of it. SockNet finds them.",
    "Models copy. Copyright by design is a principle. SockNet reaches 95% accuracy.",
    "Laws change. Copyright 2019 reforms allow mining.",
    "Images carry marks. © symbols are the commonest.",
    "We test three sets. (c) 2020 data is the hardest.",
    "The journal is old. Published by Elsevier, it has grown every year.",
    "Who owns it? Copyright of generated art is the property of nobody and may not be sold.",
    "SockNet finds the mark © 2020 Getty Images.",
]


@pytest.mark.parametrize("written", ADDED)
def test_what_publishers_add_is_removed(written):
    text = "We study maps at night."
    assert without_boilerplate(plain_text(written % text)) == text


@pytest.mark.parametrize("text", OWN)
def test_the_authors_own_words_are_not(text):
    assert without_boilerplate(text) == text


@pytest.mark.parametrize("written", [each for each in ADDED if each[0] in "%©"])
def test_no_notice_takes_a_real_sentence_with_it(written):
    assert [own for own in OWN if own not in without_boilerplate(plain_text(written % own))] == []


def test_a_sentence_after_a_notice_stays():
    text = "Maps help. © 2024 Elsevier B.V. SockNet reaches 95% accuracy."
    assert without_boilerplate(text) == "Maps help. SockNet reaches 95% accuracy."


def test_a_placeholder_is_no_abstract():
    assert without_boilerplate("[No abstract available]") == ""
