from dataclasses import replace
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict

from campaign import stored
from campaign.forms.fields import LineField, NumberField
from campaign.models import Campaign, User
from rules.house import SETTINGS, Setting, show_setting


class StartForm(forms.ModelForm):
    name = LineField(widget=forms.TextInput({"autofocus": True}))

    class Meta:
        model = Campaign
        fields = ["name", "ruleset_key"]
        widgets = {"ruleset_key": forms.RadioSelect}


class SettingsForm(forms.ModelForm):
    name = LineField()

    class Meta:
        model = Campaign
        fields = ["name", "players_edit_stats", "players_record_wounds"]


class DeleteForm(forms.Form):
    name = LineField(label="Type the campaign's name to confirm")

    def __init__(self, campaign: Campaign, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.campaign = campaign

    def clean_name(self) -> None:
        if self.cleaned_data["name"].casefold() != self.campaign.name.casefold():
            raise forms.ValidationError(f"The campaign is called “{self.campaign}”. Nothing was deleted.")


def setting_field(setting: Setting) -> forms.Field:
    shared: dict[str, Any] = {"label": setting.title, "help_text": setting.explanation}
    if isinstance(setting.default, bool):
        return forms.BooleanField(required=False, **shared)
    return NumberField(setting.low, setting.high, decimals=2 if isinstance(setting.default, Decimal) else 0, **shared)


class HouseRulesForm(forms.Form):
    def __init__(self, campaign: Campaign, data: QueryDict | None) -> None:
        super().__init__(data, initial=vars(campaign.house))
        self.campaign = campaign
        for setting in campaign.ruleset.settings:
            self.fields[setting.name] = setting_field(setting)
            # So that a second GM's stale page does not put back a rule that it never touched.
            self.fields[setting.name].show_hidden_initial = True

    def rows(self) -> list[tuple[forms.BoundField, Setting]]:
        return [(self[name], SETTINGS[name]) for name in self.fields]

    def save(self, by: User) -> None:
        campaign = self.campaign
        campaign.lock()
        house = campaign.house
        changed = {name: self.cleaned_data[name] for name in self.changed_data}
        for name, value in changed.items():
            campaign.log_rule(by, SETTINGS[name].title, show_setting(getattr(house, name)), show_setting(value))
        campaign.house_settings = stored.dump(replace(house, **changed))
        campaign.save(update_fields=["house_settings"])
