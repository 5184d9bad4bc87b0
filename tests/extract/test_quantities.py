import re
from types import SimpleNamespace

import numpy as np
import pytest

from kg.extract.quantities.direction import direction_of
from kg.extract.quantities.kinds import is_statistic, plain_kind
from kg.extract.quantities.units import unit_of
from kg.extract.quantities.values import find_values


@pytest.mark.parametrize(
    ("sentence", "unit", "direction"),
    [
        ("It cuts latency by [40]%.", "%", "down"),
        ("It is [3.2]× faster.", "×", "up"),
        ("It uses [5]x fewer tokens.", "×", "down"),
        ("Accuracy rises by [2.1] percentage points.", "pp", "up"),
        ("It beats them by [0.7] BLEU points.", "points", "up"),
        ("It improves PSNR by +[2.2] dB.", "dB", "up"),
        ("It gains [4] to 7% on average.", "%", "up"),
        ("It gains [4]-7% on average.", "%", "up"),
        ("It raises recall by 3% while reducing cost by [20]%.", "%", "down"),
        ("It has 33% lower RMSE and [49]% higher recall.", "%", "up"),
        ("It improves the error by [12]%.", "%", None),
        ("It improves FID by [1.5].", None, None),
        ("Scores vary by [20]%.", "%", None),
    ],
)
def test_a_change_keeps_its_unit_and_its_direction_if_the_sentence_gives_one(
    sentence, unit, direction
):
    before, _, after = re.split(r"[\[\]]", sentence)
    assert (unit_of(before, after), direction_of(before, after)) == (unit, direction)


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        ("It cuts latency by almost [40]%.", "change"),
        ("It is [3.2]× faster.", "change"),
        ("It helps most on short texts (+[4.1]%).", "change"),
        ("That is a [12]% relative gain.", "change"),
        ("It scores 80.1%, [33.9]% over the best rival.", "change"),
        ("It scores [90]% over five runs.", None),
        ("Recall rises from [61]% to 68%.", "score"),
        ("Recall rises from 61% to [68]%.", "score"),
        ("It reaches 71.3 vs. [66.0].", "score"),
        ("Gains range from [2]% to 5%.", None),
        ("It reaches [71.3]%.", None),
    ],
)
def test_some_wordings_settle_the_kind_of_a_result(sentence, kind):
    before, _, after = re.split(r"[\[\]]", sentence)
    assert plain_kind(before, after) == kind


def test_what_qualifies_a_result_is_no_result():
    sentence = "Recall is 0.81 ± 0.02 (95% CI [0.77, 0.85]; n = 300, p < 0.01), up 4 points."
    results = [
        number.group()
        for number in re.finditer(r"\d[\d.]*", sentence)
        if not is_statistic(sentence[: number.start()], sentence[number.end() :])
    ]
    assert results == ["0.81", "4"]


def test_neither_part_of_a_power_is_a_value():
    text = " 10^6, 10⁶ or 71.3"
    starts = np.array([number.start() for number in re.finditer(r"[\d.]+", text)])
    sure_of_all = SimpleNamespace(
        text=SimpleNamespace(text=text, abstract_start=0),
        pieces=SimpleNamespace(starts=starts),
        chances={"value": np.zeros((len(starts), 1))},
    )
    assert [text[start:end] for start, end in find_values(sure_of_all)] == ["71.3"]
