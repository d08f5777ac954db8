"""What a sheet's health panel offers one viewer now."""

from dataclasses import dataclass

from characters.access import CharacterAccess
from characters.health.forms.base import ActionForm
from characters.health.forms.by_hand import AdjustForm, ResizeForm
from characters.health.forms.menu import MENU
from characters.health.forms.strain import ExertForm, HealForm, HitForm
from characters.health.forms.treatment import DeclareDeadForm
from characters.sheet import Sheet

BUTTONS: dict[type[ActionForm], str] = {HitForm: "Hurt", HealForm: "Heal", ExertForm: "Spend EP"}
BY_HAND = (ResizeForm, AdjustForm, DeclareDeadForm)
TREATMENTS = tuple(form for form in MENU if form not in (*BUTTONS, *BY_HAND))
# The name of each action, and its title.
Choices = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class HealthMenu:
    buttons: Choices
    treatments: Choices
    by_hand: Choices
    may_write_in: bool

    @classmethod
    def of(cls, character_access: CharacterAccess, sheet: Sheet) -> "HealthMenu":
        def choices(*forms: type[ActionForm]) -> Choices:
            return tuple(
                (form.action_type.do, BUTTONS.get(form, form.title))
                for form in forms
                if character_access.may_record(form.action_type.do)
                and form.is_offered(sheet)
                and form.makes_sense(sheet)
            )

        return cls(choices(*BUTTONS), choices(*TREATMENTS), choices(*BY_HAND), character_access.viewer.is_gm)
