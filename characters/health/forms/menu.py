"""The forms in the order that a panel offers them, and by the name of their action."""

from characters.health.forms.base import ActionForm
from characters.health.forms.by_hand import AdjustForm, ResizeForm
from characters.health.forms.strain import ExertForm, HitForm, PaceForm
from characters.health.forms.treatment import (
    BindForm,
    CareForm,
    CureForm,
    DeclareDeadForm,
    DisabilityForm,
    FirstAidForm,
    ReviveForm,
    StabiliseForm,
    WakeForm,
)
from rules import actions

# In the order of the panel's menu.
MENU = (
    *(HitForm, ExertForm, FirstAidForm, BindForm, StabiliseForm, CareForm, PaceForm, WakeForm, CureForm),
    *(DisabilityForm, ResizeForm, AdjustForm, DeclareDeadForm, ReviveForm),
)
FORMS: dict[str, type[ActionForm]] = {form.action_type.do: form for form in MENU}
FORMS[actions.Heal.do] = HitForm
