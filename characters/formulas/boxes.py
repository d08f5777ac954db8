"""The fields of a house stat and of a house figure. Forms show them, and operations hold values to them."""

from django import forms

from campaign.forms.fields import FormulaField, LineField, NumberField
from rules import limits
from rules.house import HouseFigure, HouseStat

_ROLL = forms.BooleanField(required=False, label="It is a chance on d100, rolled in one tap")
BOXES: dict[type, dict[str, forms.Field]] = {
    HouseStat: {
        "name": LineField(widget=forms.TextInput({"autofocus": True, "placeholder": "Luck"})),
        "default": NumberField(-limits.POINTS, limits.POINTS, help_text="Everyone has this until their own is typed."),
        "roll": _ROLL,
    },
    HouseFigure: {
        "name": LineField(widget=forms.TextInput({"autofocus": True, "placeholder": "Nerve"})),
        "formula": FormulaField(help_text="Of stats, figures and skills. Players can read it."),
        "roll": _ROLL,
    },
}
NOUNS = {HouseStat: "house stat", HouseFigure: "house figure"}
HOUSE_STAT = "house_"


def house_stat_field(stat: str) -> str:
    """The name of its box on a sheet. A stat's name may hold anything, and a field's may not."""
    return HOUSE_STAT + stat.encode().hex()
