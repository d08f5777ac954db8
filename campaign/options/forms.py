from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms.editing import EditForm
from campaign.forms.fields import LineField
from campaign.models import Campaign
from campaign.models.campaigns import ruleset_choices
from campaign.options import summaries
from campaign.options.bounds import setting_field
from rules.house import SETTINGS, Setting
from rules.rulesets import DEFAULT_RULESET


class StartForm(forms.Form):
    name = LineField(widget=forms.TextInput({"autofocus": True}))
    ruleset_key = forms.ChoiceField(
        label="Rules", choices=ruleset_choices, initial=DEFAULT_RULESET.key, widget=forms.RadioSelect
    )


class SettingsForm(EditForm):
    name = LineField()
    players_edit_stats = forms.BooleanField(
        label="Players may change stats and skills after approval",
        required=False,
        help_text="Otherwise they propose each change, and the numbers of a roll or of armour too.",
    )
    players_raise_skills = forms.BooleanField(label="Players may spend training points without asking", required=False)
    players_record_wounds = forms.BooleanField(label="Players may record their own damage and healing", required=False)
    players_apply_rolls = forms.BooleanField(
        label="A player's roll takes effect on others at once",
        required=False,
        help_text="Otherwise each hit, healing and effect on someone else waits for one tap from a GM.",
    )


class DeleteForm(forms.Form):
    name = LineField(label="Type the campaign's name to confirm")

    def __init__(self, campaign: Campaign, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.campaign = campaign

    def clean_name(self) -> None:
        if self.cleaned_data["name"].casefold() != self.campaign.name.casefold():
            raise forms.ValidationError(f"The campaign is called “{self.campaign}”. Nothing was deleted.")


class HouseRulesForm(EditForm):
    def __init__(self, campaign: Campaign, data: QueryDict | None) -> None:
        super().__init__(data, initial=summaries.house_rules_of(campaign))
        for name in self.initial:
            self.fields[name] = setting_field(SETTINGS[name])

    def rows(self) -> list[tuple[forms.BoundField, Setting]]:
        return [(self[name], SETTINGS[name]) for name in self.initial]
