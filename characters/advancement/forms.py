from django import forms
from django.http import QueryDict

from campaign.access import Viewer
from campaign.forms.fields import LineField, MaskedLineField, NumberField, TextField
from characters.belongings.giving import party_field
from characters.models.counters import TRAINING_POINTS
from rules import limits


class AwardForm(forms.Form):
    amount = NumberField(1, limits.COUNTER, label="How many each")
    name = MaskedLineField(label="Of what", initial=TRAINING_POINTS, widget=forms.TextInput({"list": "counters"}))
    reason = MaskedLineField(required=False, label="What for")

    def __init__(self, viewer: Viewer, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.fields["takers"] = party_field(viewer, "To")


class TreasureForm(forms.Form):
    hoard = TextField(
        required=True,
        label="What they find",
        widget=forms.Textarea({"rows": 4, "data-suggests": "item kit"}),
        help_text="Such as “120 Silver, longsword, 3 rubies 0.01 kg”. The name of a counter is that counter, "
        "and an item from the library comes with its numbers.",
    )


class RaiseForm(forms.Form):
    key = LineField()
    level = forms.IntegerField()
    cost = forms.IntegerField()


class BuyForm(forms.Form):
    key = LineField()
    quantity = NumberField(1, limits.QUANTITY)
    price = forms.CharField()
