"""The GM's one screen for a running encounter."""

from typing import Any
from uuid import UUID

from django import forms
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST

from campaign import access as campaign_access
from campaign.forms.fields import NumberField
from campaign.site import errors
from campaign.writing import operation
from characters import access
from characters.clock import operations as clock
from characters.encounters import planning, turns
from characters.encounters.area import AreaForm
from characters.health.forms.base import ActionForm
from characters.health.forms.menu import FORMS
from characters.health.forms.strain import HitForm
from characters.ledger import hits
from characters.ledger.turn_order import Order, Place
from characters.ledger.turns import leave_the_fight
from characters.models import Encounter, Entry
from characters.rolls.forms import RollForm
from characters.rolls.log import Line
from characters.roster import operations as roster
from rules import limits
from rules.actions import Hit
from rules.health import Refused

MENU = ("hit", "exert", "first_aid", "bind", "stabilise")
RECENT_STEPS, RECENT_ROLLS = 4, 4


class Fight:
    def __init__(self, request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> None:
        self.request, self.viewer = request, campaign_access.gm(request, campaign_id)
        self.encounter = get_object_or_404(access.encounters(self.viewer), pk=encounter_id)
        if self.encounter.stage != Encounter.Stage.RUNNING:
            raise PermissionDenied("This fight is not under way.")
        self.order = Order(self.encounter, self.viewer)

    def place_of(self, character_id: object) -> Place:
        for place in self.order.places:
            if str(place.character.pk) == str(character_id):
                return place
        raise Http404

    def action_form(self, do: str, data: QueryDict | None, initial: dict[str, Any]) -> ActionForm | AreaForm | None:
        if do == AreaForm.do:
            return AreaForm(self.order, data)
        if not self.order.places:
            return None
        # Unless a target is picked, the form is made for a person, so that it has every field.
        target = min(self.order.places, key=lambda each: each.character.is_object)
        if do not in FORMS or FORMS[do].action_type not in target.sheet.ruleset.wounds.actions:
            raise Http404
        offered = [each for each in self.order.places if FORMS[do].action_type in each.sheet.ruleset.wounds.actions]
        target = next((each for each in offered if data and str(each.character.pk) == data.get("target")), target)
        form = FORMS[do](target.sheet, data, initial=initial)
        choices = [("", "Who?"), *((str(each.character.pk), each.character.name) for each in offered)]
        form.fields["target"] = forms.ChoiceField(
            choices=choices,
            widget=forms.Select({"accesskey": "t"}),
            error_messages={"invalid_choice": "That cannot be done to them, or they have left the fight."},
        )
        form.order_fields(["target"])
        return form

    def show(self, part: str, **given: Any) -> HttpResponse:
        """Reads the fight afresh. `part` names what htmx gets."""
        viewer, encounter = self.viewer, self.encounter
        encounter.refresh_from_db(fields=["round", "turn"])
        self.order = order = Order(encounter, viewer)
        steps = access.steps(viewer).standing().filter(number__gt=encounter.after_step)
        rolls = (
            access.rolls(viewer).filter(character__combats__encounter=encounter).exclude(result__kind="reaction_time")
        )
        eventful = Entry.objects.filter(step=OuterRef("pk")).exclude(outcomes=[])
        offered = [each for each in MENU if FORMS[each].action_type in viewer.campaign.ruleset.wounds.actions]
        context = {
            "viewer": viewer,
            "encounter": encounter,
            "order": order,
            "last_step": steps.first(),
            "steps": steps.filter(Exists(eventful))[:RECENT_STEPS],
            "roll_lines": [Line.of(each, viewer) for each in rolls.filter(at__gte=encounter.made_at)[:RECENT_ROLLS]],
            "saved_rolls": RollForm(order.current.character, None, None).saved if order.current else {},
            "outsiders": access.known(viewer).filter(retired=False).exclude(combats__encounter=encounter),
            "menu": [*((do, FORMS[do].title) for do in offered), (AreaForm.do, AreaForm.title)],
            "turn_form": turns.TurnForm(encounter),
            **given,
        }
        if errors.from_htmx(self.request) and part:
            return render(self.request, f"characters/encounters/fight.html#{part}", context)
        if "form" not in context:
            context["form"] = self.action_form("hit", None, self.request.GET.dict())
        return render(self.request, "characters/encounters/fight.html", context)


def act(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    """A GET shows the form for the action `do`, and a POST records it."""
    fight = Fight(request, campaign_id, encounter_id)
    do = (request.POST or request.GET).get("do", "hit")
    form = fight.action_form(do, request.POST or None, request.GET.dict())
    if form and form.is_valid():
        if isinstance(form, AreaForm):
            step = form.attempt(lambda dice: operation(form.write)(fight.viewer, dice))
        else:
            step = form.record(fight.viewer, fight.place_of(form.cleaned_data["target"]).character.pk)
        if step:
            form = fight.action_form("hit", None, {"real_dice": form.cleaned_data["real_dice"]})
    if form and not form.is_bound:
        form.focus(on_an_empty_box=True)
    return fight.show("acted", form=form)


@require_POST
def odds(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    fight, data = Fight(request, campaign_id, encounter_id), request.POST.copy()
    data.pop("dice_so_far", None)
    form, context = fight.action_form("hit", data, {}), {}
    if isinstance(form, HitForm) and form.is_valid() and isinstance(hit := form.action(), Hit):
        sheet = form.sheet
        surprised = hits.is_surprised(fight.place_of(form.cleaned_data["target"]).character)
        hit = hits.as_it_lands(hit, sheet, past_armour=form.is_past_armour, surprised=surprised)
        try:
            context = {
                "odds": sheet.ruleset.wounds.odds(sheet.health.profile, sheet.state, hit),
                "hit": hit,
                "sheet": sheet,
            }
        except Refused as refusal:
            context = {"refusal": str(refusal)}
    return render(request, "characters/encounters/fight.html#odds", context)


@require_POST
def turn(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    fight = Fight(request, campaign_id, encounter_id)
    if "undo" in request.POST:
        return _undo(fight, request.POST["undo"])
    form = turns.TurnForm(fight.encounter, request.POST)
    if form.attempt(lambda dice: operation(form.write)(fight.viewer, dice)):
        form = turns.TurnForm(fight.encounter, real_dice=form.cleaned_data["real_dice"])
    elif not form.question:
        return fight.show("moved", refusal=" ".join(map(str, form.non_field_errors())) or "That form was incomplete.")
    return fight.show("moved", turn_form=form)


@require_POST
def arrange(request: HttpRequest, campaign_id: UUID, encounter_id: UUID) -> HttpResponse:
    fight, do = Fight(request, campaign_id, encounter_id), request.POST.get("do", "order")
    encounter, campaign = fight.encounter, fight.viewer.campaign
    try:
        with transaction.atomic():
            campaign.lock()
            encounter.refresh_from_db(fields=["round", "turn"])
            character = access.one_of(fight.viewer, request.POST.get("character"))
            before = Order(encounter).as_players_see_it
            _arrange(fight, do, character.pk)
            campaign.announce(secret=character.is_secret and before == Order(encounter).as_players_see_it)
    except forms.ValidationError as error:
        return fight.show("moved", refusal=" ".join(error.messages))
    return fight.show("moved")


def _arrange(fight: Fight, do: str, character_id: UUID) -> None:
    encounter = fight.encounter
    if do == "add":
        if encounter.combatants.count() >= limits.COMBATANTS:
            raise forms.ValidationError(f"The limit is {limits.COMBATANTS} combatants.")
        planning.join(encounter, access.one_of(fight.viewer, character_id))
        return
    place = fight.place_of(character_id)
    match do:
        case "order":
            turns.set_order(fight.order, place, NumberField(0, 9999, decimals=2).clean(fight.request.POST.get("order")))
        case "earlier" | "later":
            turns.shift(fight.order, place, -1 if do == "earlier" else 1)
        case "surprise":
            encounter.combatants.filter(character=character_id).update(surprised=not place.combatant.surprised)
        case "reveal":
            roster.switch(fight.viewer, [character_id], "reveal")
        case "remove":
            leave_the_fight(fight.viewer, [place.character])


def _undo(fight: Fight, step_id: Any) -> HttpResponse:
    try:
        clock.undo(fight.viewer, get_object_or_404(access.steps(fight.viewer), pk=step_id).pk)
    except forms.ValidationError as error:
        raise Http404 from error
    except Refused as refusal:
        return fight.show("moved", refusal=str(refusal))
    return fight.show("moved")
