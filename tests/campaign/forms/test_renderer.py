import pytest
from django import forms
from django.forms.renderers import TemplatesSetting
from django.test.html import parse_html

from campaign.forms.renderer import Renderer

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


def test_a_fields_label_help_and_errors_stay_text():
    class Form(forms.Form):
        box = forms.CharField(label="<b>", help_text="<i>", error_messages={"required": "<u>"})

    assert parse_html(Form({})["box"].as_field_group()) == parse_html(
        '<div class="field text"><label for="id_box">&lt;b&gt;</label><input type="text" name="box" id="id_box" '
        'required aria-invalid="true" aria-describedby="id_box_helptext id_box_error">'
        '<div class="error" id="id_box_error">&lt;u&gt;</div>'
        '<div class="help" id="id_box_helptext">&lt;i&gt;</div></div>'
    )
