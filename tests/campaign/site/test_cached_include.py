import re

import pytest
from django.template import Context, Template
from django.utils.safestring import mark_safe

from campaign.models import Campaign
from campaign.site.cached_include import cached_include
from rules.health import Pool

BAR = "characters/sheet/pool.html"


def test_a_changed_value_is_written_afresh():
    assert 'value="7"' in cached_include(BAR, pool=Pool("DP", 10, 3))
    assert 'value="6"' in cached_include(BAR, pool=Pool("DP", 10, 4))


def test_a_fragment_sees_nothing_of_the_page_around_it():
    page = Template('{% cached_include "characters/live.html#stat_hint" %}')
    assert "rolled" not in page.render(Context({"rolled": 150}))


def test_text_is_escaped_even_after_equal_markup_was_written():
    hint = "characters/live.html#stat_hint"
    assert "<i>" in cached_include(hint, rolled=mark_safe("<i>"))
    assert "&lt;i&gt;" in cached_include(hint, rolled="<i>")


def test_a_stored_row_is_refused_since_it_can_change():
    with pytest.raises(TypeError, match="stored row"):
        cached_include(BAR, pool=Campaign())


def test_a_form_in_a_fragment_gets_the_tokens_of_each_page():
    page = Template('{% cached_include "parts/campaign_nav.html#account" %}')
    pages = [page.render(Context({"csrf_token": token})) for token in ("gwen", "pia")]
    first, second = (dict(re.findall(r'name="(\w+)" value="(.*?)"', each)) for each in pages)
    assert (first["csrfmiddlewaretoken"], second["csrfmiddlewaretoken"]) == ("gwen", "pia")
    assert first["request_id"] != second["request_id"]
