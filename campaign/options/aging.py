"""Editing the aging table."""

from dataclasses import asdict, replace
from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign import access, stored
from campaign.forms.fields import LineField, NumberField
from rules import limits
from rules.energion.age_bands import AgeBand
from rules.energion.species import STAT_NAMES
from rules.numbers import show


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
        bands = (AgeBand(row["from_age"], row["name"], **{stat: row[stat] or 0 for stat in STAT_NAMES}) for row in rows)
        return tuple(sorted(bands, key=lambda band: band.from_age))

    def clean(self) -> None:
        ages = [form.cleaned_data.get("from_age") for form in self if not form.cleaned_data.get("DELETE")]
        if twice := [age for age in ages if age is not None and ages.count(age) > 1]:
            raise forms.ValidationError(f"Two bands start at {twice[0]}.")


BandSet = forms.formset_factory(
    BandForm, Bands, can_delete=True, max_num=limits.AGE_BANDS, absolute_max=limits.AGE_BANDS, validate_max=True
)


def edit_aging(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = access.gm(request, campaign_id)
    campaign = viewer.campaign
    bands: Any = BandSet(request.POST or None, initial=[asdict(band) for band in campaign.house.aging_table])
    if bands.is_valid():
        with transaction.atomic():
            campaign.lock()
            campaign.log_rule(viewer.person, "Aging table", _told(campaign.house.aging_table), _told(bands.table()))
            campaign.house_settings = stored.dump(replace(campaign.house, aging_table=bands.table()))
            campaign.save(update_fields=["house_settings"])
        messages.success(request, "The aging table is saved.")
        return redirect("house_rules", campaign_id)
    return render(request, "campaign/aging.html", {"viewer": viewer, "bands": bands})


def _told(table: tuple[AgeBand, ...]) -> str:
    def changes(band: AgeBand) -> str:
        return "".join(f" {stat} {show(band.change(stat), signed=True)}" for stat in STAT_NAMES if band.change(stat))

    return "; ".join(f"{band.from_age} {band.name}{changes(band)}" for band in table)
