"""Writes fields and the commonest widgets directly.

A sheet has about ninety, and through Django's nested widget templates they took a third of the time to open it.
A test holds the widgets' markup equal to that of Django's templates.
"""

from collections.abc import Callable
from html import escape
from typing import Any

from django.forms import BoundField
from django.forms.renderers import TemplatesSetting
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString, mark_safe

from campaign.forms.editing import EditForm

Widget = dict[str, Any]


def _attributes(attrs: dict[str, Any]) -> str:
    return "".join(
        f" {name}" if value is True else f' {name}="{escape(str(value))}"'
        for name, value in attrs.items()
        if value is not False
    )


def _input(widget: Widget) -> str:
    value = {} if widget["value"] is None else {"value": widget["value"]}
    return f"<input{_attributes({'type': widget['type'], 'name': widget['name'], **value, **widget['attrs']})}>"


def _textarea(widget: Widget) -> str:
    attributes = _attributes({"name": widget["name"], **widget["attrs"]})
    # A browser drops the first newline, which would otherwise be the writer's.
    return f"<textarea{attributes}>\n{escape(widget['value'] or '')}</textarea>"


def _select(widget: Widget) -> str:
    def group(label: str | None, options: list[Widget]) -> str:
        inner = "".join(
            f"<option{_attributes({'value': each['value'], **each['attrs']})}>{escape(str(each['label']))}</option>"
            for each in options
        )
        return f"<optgroup{_attributes({'label': label})}>{inner}</optgroup>" if label else inner

    groups = "".join(group(label, options) for label, options, _ in widget["optgroups"])
    return f"<select{_attributes({'name': widget['name'], **widget['attrs']})}>{groups}</select>"


_WRITERS: dict[str, Callable[[Widget], str]] = {
    **{f"django/forms/widgets/{kind}.html": _input for kind in ("text", "hidden", "checkbox", "search")},
    "django/forms/widgets/textarea.html": _textarea,
    "django/forms/widgets/select.html": _select,
}


class Field(BoundField):
    def as_field_group(self) -> SafeString:
        kind = self.widget_type
        label = conditional_escape(self.label)
        widget = str(self)
        if self.use_fieldset:
            described = _attributes({"aria-describedby": self.aria_describedby or False})
            control = f"<fieldset{described}><legend>{label}</legend>{widget}</fieldset>"
        elif kind == "checkbox":
            control = f"<label>{widget} {label}</label>"
        else:
            control = f'<label for="{escape(self.id_for_label)}">{label}</label>{widget}'
        help = self._note("help", "helptext", conditional_escape(self.help_text)) if self.help_text else ""
        return mark_safe(f'<div class="field {kind}"> {control} {self.as_error()} {help}{self.as_clash()}</div>\n')

    def as_clash(self) -> SafeString:
        form = self.form
        return form.clash_html(self.name) if isinstance(form, EditForm) and self.name in form.clashes else mark_safe("")

    def as_error(self) -> SafeString:
        """It is there even when empty, for a live form to fill."""
        messages: Any = self.form.errors.get(self.name, ())
        return self._note("error", "error", " ".join(map(conditional_escape, messages)))

    def _note(self, kind: str, suffix: str, html: str) -> SafeString:
        return mark_safe(f'<div class="{kind}" id="{escape(self.auto_id)}_{suffix}">{html}</div>')


class Renderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    bound_field_class = Field

    def render(self, template_name: str, context: dict[str, Any], request: Any = None) -> str:
        if template_name in _WRITERS:
            return mark_safe(_WRITERS[template_name](context["widget"]))
        return super().render(template_name, context, request)
