import pytest
from hypothesis import given
from hypothesis import strategies as st

from kg.errors import OptionError
from kg.graph.filters import DateRange


@pytest.mark.parametrize("text", ["2015..2019", "2015-2019", "2015–2019", "2015 to 2019-Q4"])
def test_a_range_is_read_as_people_type_it(text):
    assert DateRange.parse(text) == DateRange(2015_01_01, 2019_12_31)


@given(st.text("0123456789-./Q :", max_size=16))
def test_any_text_is_a_range_in_order_or_none_or_a_clear_error(text):
    try:
        date_range = DateRange.parse(text)
    except OptionError as error:
        assert "Swap them" in str(error)
    else:
        assert date_range is None or date_range.first <= date_range.last
