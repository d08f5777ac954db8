import pytest
from django import forms
from django.forms.renderers import TemplatesSetting
from django.test.html import parse_html

from campaign.form_renderer import Renderer

NASTY = "\n<b title='\"'>&amp;"
CHOICES = [("", "None"), (NASTY, NASTY), ("Group", [(1, "One"), (0, "Zero")])]


@pytest.mark.parametrize("value", [None, "", NASTY, 0, True])
@pytest.mark.parametrize(
    "widget",
    [forms.TextInput(), forms.HiddenInput(), forms.CheckboxInput(), forms.Textarea(), forms.Select(choices=CHOICES)],
    ids=lambda widget: type(widget).__name__,
)
def test_a_widget_is_written_as_djangos_template_writes_it(widget, value):
    attrs = {"id": "box", "disabled": True, "required": False, "placeholder": NASTY}
    ours, djangos = (widget.render("box", value, attrs, renderer) for renderer in (Renderer(), TemplatesSetting()))
    assert parse_html(ours) == parse_html(djangos)
