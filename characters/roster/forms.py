from typing import Any

from django import forms

from campaign import access as campaign_access
from campaign.access import Viewer
from campaign.forms.fields import LineField, NumberField, StoredChoiceField, offer
from characters import access
from characters.models import Character
from characters.roster.switches import SWITCHES
from rules import limits

ACTIONS = (*SWITCHES, "hand_over", "add_to_group", "remove_from_group", "copy", "delete")


class BulkForm(forms.Form):
    """What to do with the `ticked` characters. Its buttons send `do`."""

    do = forms.ChoiceField(choices=[(each, each) for each in ACTIONS])
    player = StoredChoiceField(required=False, empty_label="Nobody")
    group_name = LineField(label="Group", required=False, widget=forms.TextInput({"list": "groups"}))
    copies = NumberField(1, limits.COPIES, required=False, initial=3)

    def __init__(self, viewer: Viewer, ticked: list[Character], *args: Any) -> None:
        super().__init__(*args)
        self.ticked = ticked
        self.groups = access.groups(viewer)
        offer(self.fields["player"], campaign_access.members(viewer.campaign))

    def clean(self) -> None:
        if not self.ticked:
            raise forms.ValidationError("Tick the characters first.")
        do = self.cleaned_data.get("do", "")
        if do.endswith("_group") and self.cleaned_data.get("group_name") == "":
            self.add_error("group_name", "Type the group's name.")
        if do != "copy":
            # Whatever is in that box has nothing to do with the button that was pressed.
            self.errors.pop("copies", None)
        elif self.cleaned_data.get("copies", 0) is None:
            self.add_error("copies", "Type how many copies.")
