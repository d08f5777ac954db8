import pytest
from django.template import Context, Template
from django.utils.safestring import mark_safe

from campaign.fragments import frozen
from campaign.models import Campaign
from rules.health import Pool

BAR = "characters/bits.html#bar"


def test_a_changed_value_is_written_afresh():
    assert 'value="7"' in frozen(BAR, pool=Pool("DP", 10, 3))
    assert 'value="6"' in frozen(BAR, pool=Pool("DP", 10, 4))


def test_a_fragment_sees_nothing_of_the_page_around_it():
    page = Template('{% frozen "characters/live.html#stat_hint" %}')
    assert "rolled" not in page.render(Context({"rolled": 150}))


def test_text_is_escaped_even_after_equal_markup_was_written():
    hint = "characters/live.html#stat_hint"
    assert "<i>" in frozen(hint, rolled=mark_safe("<i>"))
    assert "&lt;i&gt;" in frozen(hint, rolled="<i>")


def test_a_stored_row_is_refused_since_it_can_change():
    with pytest.raises(TypeError, match="stored row"):
        frozen(BAR, pool=Campaign())
