from django import forms

from campaign.forms.fields import TextField


class VerdictForm(forms.Form):
    """Approves a character, or sends it back.

    `sheet` is the fingerprint of what the page showed, and `last_change` the latest line of its log then.
    """

    do = forms.ChoiceField(choices=[(each, each) for each in ("approve", "send_back", "take_back")])
    sheet = forms.CharField(required=False)
    last_change = forms.IntegerField(required=False, min_value=0, max_value=2**62)
    note = TextField(label="A note for the player", widget=forms.Textarea({"rows": 2}))
