"""Editing the aging table."""

from dataclasses import asdict
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from campaign import access
from campaign.forms.editing import EditForm
from campaign.forms.fields import LineField, NumberField
from campaign.forms.refusals import refusal_on
from campaign.options import operations, summaries
from rules import limits
from rules.energion.age_bands import AgeBand
from rules.energion.species import STAT_NAMES


class BandForm(forms.Form):
    from_age = NumberField(0, limits.AGE, label="From age")
    name = LineField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for stat in STAT_NAMES:
            self.fields[stat] = NumberField(-limits.STAT, limits.STAT, label=stat, required=False)


class Bands(forms.BaseFormSet):
    def table(self) -> tuple[AgeBand, ...]:
        rows = [form.cleaned_data for form in self if form.cleaned_data and form not in self.deleted_forms]
        return tuple(
            AgeBand(row["from_age"], row["name"], **{stat: row[stat] or 0 for stat in STAT_NAMES}) for row in rows
        )


BandSet = forms.formset_factory(
    BandForm, Bands, can_delete=True, max_num=limits.AGE_BANDS, absolute_max=limits.AGE_BANDS, validate_max=True
)


class TableField(forms.Field):
    """Stands for all the bands, which have forms of their own."""

    def prepare_value(self, value: Any) -> Any:
        return summaries.aging_in_words(value) if isinstance(value, tuple) else value


class AgingForm(EditForm):
    table = TableField(label="The table", required=False)

    def __init__(self, table: tuple[AgeBand, ...], data: QueryDict | None) -> None:
        super().__init__(data, initial={"table": table})
        self.bands: Any = BandSet(data, initial=None if data else [asdict(band) for band in table])

    def clean_table(self) -> tuple[AgeBand, ...]:
        if not self.bands.is_valid():
            raise forms.ValidationError("Nothing was saved. Put the marked boxes right.")
        table: tuple[AgeBand, ...] = self.bands.table()
        return table


def edit_aging(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = access.gm(request, campaign_id)
    form = AgingForm(viewer.campaign.house.aging_table, request.POST or None)
    if form.is_valid():
        with refusal_on(form):
            operations.change_aging_table(viewer, form.edits())
            messages.success(request, "The aging table is saved.")
            return redirect("house_rules", campaign_id)
    return render(request, "campaign/aging.html", {"viewer": viewer, "form": form})
