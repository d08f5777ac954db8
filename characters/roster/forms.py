from typing import Any

from django import forms

from campaign import access as campaign_access
from campaign.access import Viewer
from campaign.forms.fields import LineField, NumberField, StoredChoiceField, offer
from characters import access
from characters.encounters import turns
from characters.models import Character
from characters.roster import actions
from rules.numbers import count

MOST_AT_ONCE = 100


class BulkForm(forms.Form):
    """Its buttons send `do`. The characters have been through `access` before it sees them."""

    OTHER_ACTIONS = ("hand_over", "add_to_group", "remove_from_group", "copy", "delete")

    do = forms.ChoiceField(choices=[(each, each) for each in (*actions.SWITCHES, *OTHER_ACTIONS)])
    player = StoredChoiceField(required=False, empty_label="Nobody")
    group_name = LineField(label="Group", required=False, widget=forms.TextInput({"list": "groups"}))
    copies = NumberField(1, MOST_AT_ONCE, required=False, initial=3)

    def __init__(self, viewer: Viewer, chosen: list[Character], *args: Any) -> None:
        super().__init__(*args)
        self.viewer, self.chosen = viewer, chosen
        offer(self.fields["player"], campaign_access.members(viewer.campaign))
        self.groups = access.groups(viewer)

    def clean(self) -> None:
        do, campaign = self.cleaned_data.get("do", ""), self.viewer.campaign
        if not self.chosen:
            raise forms.ValidationError("Tick the characters first.")
        if do.endswith("_group") and "group_name" not in self.errors:
            name = self.cleaned_data["group_name"]
            if not name:
                self.add_error("group_name", "Type the group's name.")
            elif do == "remove_from_group" and not actions.group_named(campaign, name):
                self.add_error("group_name", "No group has that name.")
        if do == "copy" and "copies" not in self.errors:
            if not self.cleaned_data["copies"]:
                self.add_error("copies", "Type how many copies.")
            else:
                actions.check_room(campaign, self.cleaned_data["copies"] * len(self.chosen))

    def carry_out(self) -> str:
        """Returns what to tell the GM."""
        data, campaign, by = self.cleaned_data, self.viewer.campaign, self.viewer.person
        who = self.chosen[0].name if len(self.chosen) == 1 else count(len(self.chosen), "character")
        campaign.announce(secret=data["do"] != "delete" or all(each.is_secret for each in self.chosen))
        if data["do"] in ("delete", "retire"):
            turns.take_out_of_the_fight(self.chosen)
        match data["do"]:
            case "hand_over":
                for character in self.chosen:
                    actions.hand_over(character, data["player"], by)
                return f"Handed to {data['player'] or 'nobody'}: {who}."
            case "add_to_group":
                actions.add_to_group(campaign, self.chosen, data["group_name"])
                return f"Added to {data['group_name']}: {who}."
            case "remove_from_group":
                if group := actions.group_named(campaign, data["group_name"]):
                    group.characters.remove(*self.chosen)
                actions.drop_empty_groups(campaign)
                return f"Removed from {data['group_name']}: {who}."
            case "copy":
                made = [twin for original in self.chosen for twin in actions.numbered_copies(original, data["copies"])]
                return f"Copied {who} into {count(len(made), 'hidden NPC')}."
            case "delete":
                campaign.keep_secret(*(each.name for each in self.chosen if not each.in_plain_sight))
                campaign.characters.filter(pk__in=[character.pk for character in self.chosen]).delete()
                actions.drop_empty_groups(campaign)
                return f"Deleted for good: {who}."
        for character in self.chosen:
            actions.switch(character, data["do"], by)
        return f"{actions.SWITCHES[data['do']][2]}: {who}."
