"""The forms in the order that a panel offers them, and by the name of their action."""

from characters.health.forms.base import ActionForm
from characters.health.forms.by_hand import (
    AddWoundForm,
    AdjustForm,
    AmendWoundForm,
    ResizeForm,
    StrikeWoundForm,
)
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

# In the order of the panel's menu. The last two are reached from a wound.
MENU = (
    *(HitForm, ExertForm, FirstAidForm, BindForm, StabiliseForm, CareForm, PaceForm, WakeForm, CureForm),
    *(DisabilityForm, ResizeForm, AdjustForm, AddWoundForm, DeclareDeadForm, ReviveForm),
)
FORMS: dict[str, type[ActionForm]] = {form.action_type.do: form for form in (*MENU, AmendWoundForm, StrikeWoundForm)}
FORMS[actions.Heal.do] = HitForm
