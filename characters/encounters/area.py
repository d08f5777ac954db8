"""One attack on several targets: each rolls its avoidance and takes its damage, all in one step."""

from django import forms
from django.http import QueryDict

from campaign.access import Viewer
from campaign.forms.fields import LineField, NumberField
from characters import ledger
from characters.fields import characters_field, type_field
from characters.ledger.dice import DiceSource
from characters.ledger.step_form import StepForm
from characters.ledger.turn_order import Order
from characters.models import Step
from characters.rolls import log, making
from characters.rolls.forms import FIELDS
from rules import limits
from rules.actions import Hit
from rules.health import Condition, Kind, Outcome
from rules.play.requests import Avoid


class AreaForm(StepForm):
    do, title, rolls_dice, has_parts = "area", "Area attack", True, True

    points = NumberField(1, limits.POINTS, label="Base damage")
    against = FIELDS["against"]()
    type = type_field()
    cause = LineField(required=False, widget=forms.TextInput({"autocomplete": "off"}))
    all_or_nothing = forms.BooleanField(required=False)
    past_armour = forms.BooleanField(required=False)

    def __init__(self, order: Order, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.order = order
        self.living = [place for place in order.places if Condition.DEAD not in place.sheet.health.conditions]
        self.fields["targets"] = characters_field("Targets", [place.character for place in self.living])
        self.fields["targets"].required = True
        if Avoid not in order.encounter.campaign.ruleset.rolls:
            del self.fields["against"], self.fields["all_or_nothing"]

    def write(self, viewer: Viewer, dice: DiceSource) -> Step:
        data, campaign = self.cleaned_data, self.order.encounter.campaign
        with ledger.step(viewer, self.do, dice) as draft:
            for place in (each for each in self.living if str(each.character.pk) in data["targets"]):
                pending, damage = draft.of(place.character), data["points"]
                if Avoid in pending.sheet.ruleset.rolls:
                    avoid = Avoid(data["against"], None if data["all_or_nothing"] else damage)
                    rolled = making.throw(place.character, pending.sheet, avoid, pending.dice)
                    damage = (0 if rolled.succeeded else damage) if rolled.damage is None else rolled.damage
                    told = log.bare(rolled) if pending.character.has_secret_effects else rolled
                    pending.tell(Outcome(campaign.clock, Kind.ROLL, told.sentence))
                hit = Hit(damage, data["cause"], data["type"])
                draft.act(place.character, hit, past_armour=data["past_armour"])
        return draft.step
