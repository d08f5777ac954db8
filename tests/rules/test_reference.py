import re

import pytest
from django.urls import reverse
from django.utils.html import escape, strip_tags
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.house import SETTINGS
from rules.reference.chapters import CALCULATORS, CHAPTERS
from rules.reference.fields import NumberField

PAGES = [
    reverse("rules_reference"),
    *(reverse("rules_chapter", args=[slug]) for slug in CHAPTERS),
    *(reverse("rules_calculator", args=[slug]) for slug in CALCULATORS),
]


def ask(client, slug, **typed):
    example = {name: field.initial for name, field in CALCULATORS[slug].base_fields.items()}
    reply = client.get(reverse("rules_calculator", args=[slug]), {**example, **typed}, headers={"HX-Request": "true"})
    assert reply.status_code == 200
    return reply.text


def words(html):
    return " ".join(strip_tags(html.replace("<", " <")).split())


@pytest.mark.parametrize("address", PAGES)
def test_a_stranger_can_read_every_page_and_none_has_inline_script_or_style(client, address):
    page = client.get(address)
    assert page.status_code == 200
    assert "Henry Neufeld" in page.text and "Jerry Stratton" in page.text
    assert not re.search(r'<style|style=|<script>|hx-on|class="label "|Correct what is marked', page.text)


@pytest.mark.parametrize("name", ["rules_chapter", "rules_calculator"])
def test_a_page_that_the_reference_lacks_is_not_found(client, name):
    assert client.get(reverse(name, args=["dragons"])).status_code == 404


def test_every_setting_is_listed_with_its_default(client):
    page = client.get(reverse("rules_chapter", args=["house-rules"])).text
    assert all(escape(setting.explanation) in page for setting in SETTINGS.values())
    assert "Default: off · more_blood" in words(page)
    assert "Default: 900 , from 0 to 8000 · designed_total" in words(page)


def test_every_calculator_is_on_its_chapters_page(client):
    for chapter in CHAPTERS.values():
        page = client.get(reverse("rules_chapter", args=[chapter.slug])).text
        assert all(f'id="{calculator.slug}-answer"' in page for calculator in chapter.calculators)


@pytest.mark.parametrize(
    ("slug", "typed", "answer"),
    [
        ("figures", {"ST": 120}, "Lift 90 kg"),
        ("figures", {"load": "1,5"}, "Weight carried 1.5 kg"),
        ("avoidance", {"avoidance": 90, "roll": 75, "base": 20}, "Damage taken 18"),
        ("avoidance", {"avoidance": 20, "roll": 75, "base": 20}, "Damage taken 30"),
        ("perception", {"difficulty": 7, "metres": 150, "light": "dusk"}, "Chance 42 %"),
        ("perception", {"difficulty": 5, "skilled": False}, "it is not rolled"),
        ("charts", {"number": 42}, "Doubles 6 Sphere 13 Square 6"),
        ("charts", {"number": -15}, "Doubles −4 Sphere −10 Square none"),
        ("profile", {"build": 10, "centimetres": 200}, "Mass 40 kg"),
        ("hit", {"damage": 12, "penetration": 3}, "An Injury 3% Knocked out 65.51%"),
        ("bleeding", {"part": "left_arm", "lost": 10, "constitution": 15}, "16 or less Chance that it fails 10%"),
        ("bleeding", {"part": "left_arm", "lost": 7}, "does not bleed"),
        ("healing", {"lost": 4, "type": "bludgeoning", "injury": 0}, "Without care 4 hours Under care 2 hours"),
    ],
)
def test_a_calculator_gives_the_answer_worked_by_hand(client, slug, typed, answer):
    assert answer in words(ask(client, slug, **typed))


@pytest.mark.parametrize(
    ("slug", "field", "typed", "error"),
    [
        ("figures", "ST", "1000", "This runs from 1 to 999."),
        ("figures", "load", "1,500", "Does 1,500 mean 1.5 or 1500?"),
        ("hit", "part", "tail", "Select a valid choice."),
        ("healing", "injury", "9", "This is part of the DP lost, so it is at most 8."),
    ],
)
def test_an_error_comes_back_beside_its_field(client, slug, field, typed, error):
    assert f'id="{slug}-{field}_error" hx-swap-oob="true">{error}' in ask(client, slug, **{field: typed})


@pytest.mark.parametrize("calculator", CALCULATORS.values(), ids=CALCULATORS)
@settings(max_examples=25)
@given(data=st.data())
def test_a_calculator_answers_at_the_ends_of_its_ranges(calculator, data):
    def values(field):
        if isinstance(field, NumberField):
            return field.low, field.high, field.initial
        return [key for key, _ in field.choices] if hasattr(field, "choices") else (True, False)

    form = calculator({name: data.draw(st.sampled_from(values(f))) for name, f in calculator.base_fields.items()})
    assert form.answer or form.errors.keys() <= {"injury", "permanent"}
