"""The boxes for what an effect adds: a few targets, each with a formula."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms

from campaign.forms.fields import AmountField, LineField
from rules import limits
from rules.effects import IN_PLAY, MOST_CHANGES, OF_ONE_ROLL, title_of

Pairs = list[tuple[str, str]]
_ONE_ROLL = {"Chance[]": "The chance of…", "Damage[]": "The damage of…"}
_PAIR = re.compile(r"(.+?):((?:\[(?:\]\]|[^\]])*+\]|[^:;\[])++)(?:;|$)")
_LONGEST = MOST_CHANGES * (limits.FORMULA_LENGTH + 2 * limits.NAME_LENGTH)


def amounts_in(value: Any) -> Pairs:
    """From a mapping, from pairs, or from a text as `comparable` writes it, such as "ST: 20; all_damage: Level"."""
    if isinstance(value, Mapping):
        return list(value.items())
    if not isinstance(value, str):
        return list(value or ())
    pairs = []
    start = 0
    while len(value) <= _LONGEST and (found := _PAIR.match(value, start)):
        pairs.append((found[1].strip(), found[2].strip()))
        start = found.end()
    # What cannot be read is left for the box to refuse.
    return [*pairs, (value[start:], "")] if value[start:].strip() else pairs


class Amounts(forms.Widget):
    """static/js/formula-box.js adds the campaign's stats and figures to each list of targets."""

    template_name = "forms/amounts.html"
    use_fieldset = True

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        context = super().get_context(name, None, attrs)
        context["lines"] = []
        for target, amount in [*amounts_in(value), *[("", "")] * MOST_CHANGES][:MOST_CHANGES]:
            named = OF_ONE_ROLL.fullmatch(target)
            chosen = f"{named[1].capitalize()}[]" if named else target
            choices = {"": "Nothing", **IN_PLAY, **_ONE_ROLL}
            choices.setdefault(chosen, title_of(chosen))
            line = {"choices": choices, "chosen": chosen, "of": named[2] if named else "", "amount": amount}
            context["lines"].append(line)
        return context

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Pairs:
        if name in data:
            return amounts_in(data[name])
        pairs = []
        for line in range(MOST_CHANGES):
            target, of, amount = (data.get(f"{name}_{box}{line}", "") for box in ("target", "of", "amount"))
            pairs.append((f"{target[:-1]}{LineField().to_python(of)}]" if target in _ONE_ROLL else target, amount))
        return [(target, amount) for target, amount in pairs if target or amount.strip()]


class AmountsField(forms.Field):
    """Its value has formulas by their targets. Whether a target exists is for whoever knows the campaign."""

    widget = Amounts

    def to_python(self, value: Any) -> dict[str, str]:
        amounts = {}
        for target, amount in amounts_in(value):
            if target in _ONE_ROLL:
                raise forms.ValidationError("Name the skill, weapon or power.")
            if not target or not str(amount).strip():
                raise forms.ValidationError("Choose what it adds to, and type how much.")
            if target in amounts:
                raise forms.ValidationError(f"{title_of(target)} is chosen twice. Add the amounts together.")
            amounts[target] = AmountField().clean(str(amount))
        if len(amounts) > MOST_CHANGES:
            raise forms.ValidationError(f"An effect adds to {MOST_CHANGES} things at most.")
        return amounts
