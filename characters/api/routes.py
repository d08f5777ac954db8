"""The requests. Each finds what is named, calls one operation, and tells the result. Docstrings go in the reference."""

from random import SystemRandom
from typing import Annotated, Any
from uuid import UUID

from django.http import HttpResponse
from ninja import Body, Query, Router

from campaign.access import Viewer
from campaign.models.accounts import Paper
from campaign.refusals import BadValue, NotFound, one_or_not_found
from characters import access, history_access
from characters.api import replies, rolling, telling
from characters.api.bodies import ClockBody, CorrectionBody, RollBody
from characters.api.gate import Request
from characters.clock import operations as clock
from characters.clock.plan import Plan
from characters.corrections import operations as corrections
from characters.corrections.hits import whose_hit
from characters.corrections.plan import Revision
from characters.encounters import operations as encounters
from characters.exchange import operations as exchange
from characters.exchange.character import output
from characters.exchange.character.playing import play
from characters.exchange.format import events
from characters.exchange.format.schema import CharacterFile
from characters.health import operations as health
from characters.ledger.dice import DiceSource
from characters.ledger.turn_order import Order
from characters.models import Step
from characters.printing import printouts
from characters.printing.views import PDF, at_once
from characters.rewinding import sheet_at
from rules import limits
from rules.actions import Hit

router = Router(exclude_unset=True)


@router.get("campaign", response=replies.CampaignReply)
def campaign(request: Request) -> Any:
    """The token's own."""
    own = request.viewer.campaign
    return {"name": own.name, "ruleset": own.ruleset_key, "clock": own.clock, "date": own.now}


@router.get("characters", response=replies.Page)
def characters(
    request: Request,
    limit: Annotated[int, Query(ge=1, le=limits.CHARACTERS)] = 100,
    offset: Annotated[int, Query(ge=0, le=limits.CHARACTERS)] = 0,
) -> Any:
    """Everyone whom the token knows of, by name."""
    viewer = request.viewer
    known = access.known(viewer).order_by("name_order", "pk").only("campaign", "name", "retired", "shared", "player")
    items = [
        {"id": each.pk, "name": each.name, "retired": each.retired, "readable": access.may_read(viewer, each)}
        for each in known[offset : offset + limit]
    ]
    return {"items": items, "count": known.count()}


@router.post("characters", response={201: replies.SheetReply})
def import_character(request: Request, file: Body[CharacterFile]) -> Any:
    """For a GM. They arrive hidden, and with no player."""
    return _sheet(request.viewer, exchange.import_character(request.viewer, play(file, SystemRandom())).pk)


@router.get("characters/{uuid:character_id}", response=replies.SheetReply)
def sheet(request: Request, character_id: UUID, at: Annotated[int | None, Query(ge=-(10**16))] = None) -> Any:
    """Its `id`, and all of `sheet --json`. With `at`, it is as it was at that second of the clock."""
    return _sheet(request.viewer, character_id, at)


@router.get(
    "characters/{uuid:character_id}/sheet.pdf",
    summary="Sheet as a PDF",
    openapi_extra={"responses": {200: {"content": {PDF: {}}}}},
)
def sheet_pdf(request: Request, character_id: UUID, paper: Paper | None = None) -> HttpResponse:
    """A handout, which holds no secret whoever asks."""
    character = access.visible(request.viewer, character_id).character
    printout = printouts.sheet(character, paper or request.viewer.person.paper, explained=False, for_gm=False)
    return at_once(request, printout)


@router.post("characters/{uuid:character_id}/events", response=replies.EventReply)
def record_event(request: Request, character_id: UUID, event: Annotated[events.AnyEvent, Body()]) -> Any:
    """One event of the character file, but not `pass`."""
    viewer = request.viewer
    if isinstance(event, events.Pass):
        raise BadValue("do", "Time passes for everyone at once, so send a pass to clock.")
    dice = _dice(viewer, event, character_id)
    action = event.action()
    if isinstance(action, Hit):
        step = health.record_hit(viewer, character_id, action, dice, past_armour=dict(event)["past_armour"])
    else:
        step = health.record(viewer, character_id, action, dice)
    return _done_to(viewer, character_id, step)


@router.post("characters/{uuid:character_id}/rolls", response=replies.RollReply)
def roll(request: Request, character_id: UUID, body: RollBody) -> Any:
    """A skill, item or power is paid for. Its result reaches the `targets` at once if the token may do that."""
    return telling.roll_told(request.viewer, rolling.roll(request.viewer, character_id, body))


@router.post("clock", response=replies.ClockReply)
def pass_time(request: Request, body: ClockBody) -> Any:
    """For a GM. Time may stop early, as it does on the Clock page."""
    viewer = request.viewer
    everyone = access.known(viewer).values_list("pk", flat=True) if body.dice else ()
    step = clock.pass_time(viewer, Plan(int(body.length)), _dice(viewer, body, *everyone))
    return {"step": step.pk, "clock": step.clock_after, "outcomes": telling.outcomes_of(viewer, step)}


@router.post("steps/{uuid:step_id}/undo", response=replies.StepReply)
def undo(request: Request, step_id: UUID) -> Any:
    """For a GM. The reply is the step that takes it back."""
    return {"step": clock.undo(request.viewer, _step(request.viewer, step_id).pk).pk}


@router.post("steps/{uuid:step_id}/correction", response=replies.EventReply)
def correct(request: Request, step_id: UUID, body: CorrectionBody) -> Any:
    """For a GM. Changes a hit or strikes it out, and plays all that followed again."""
    viewer = request.viewer
    whose = whose_hit(_step(viewer, step_id), body.character)
    asked = Revision(step_id, body.changes, body.strike, character_id=whose)
    return _done_to(viewer, whose, corrections.correct(viewer, asked, _dice(viewer, body, whose)))


@router.get("encounter", response=replies.Fight)
def encounter(request: Request) -> Any:
    """The running fight, or a 404."""
    return _fight(request.viewer)


@router.post("encounter/next-turn", response=replies.Fight)
def next_turn(request: Request) -> Any:
    """A player can end only their own turn."""
    viewer = request.viewer
    order = _order(viewer)
    marked = None if viewer.is_gm else order.place_of(order.marked)
    if marked and marked.character.player_id == viewer.member.pk:
        encounters.end_turn(viewer, marked.character.pk, order.encounter.round)
    else:
        encounters.next_turn(viewer, order.encounter.pk, order.encounter.position)
    return _fight(viewer)


@router.get("feed", response=replies.Feed)
def feed(request: Request, after: str = "") -> Any:
    """Rolls, steps and notes since the cursor, oldest first. With none it gives the latest, and with 0 the earliest."""
    return telling.feed(request.viewer, after)


def _sheet(viewer: Viewer, character_id: UUID, at: int | None = None) -> dict[str, Any]:
    today = access.visible(viewer, character_id)
    shown = today.sheet() if at is None else sheet_at(viewer, today.character, at)
    return {"id": character_id, **output.as_json(shown)}


def _done_to(viewer: Viewer, character_id: UUID, step: Step) -> dict[str, Any]:
    return {"step": step.pk, "outcomes": telling.outcomes_of(viewer, step), "sheet": _sheet(viewer, character_id)}


def _dice(viewer: Viewer, event: events.Event, *whose: UUID) -> DiceSource:
    if problem := event.problem_with_dice(viewer.campaign.house):
        raise BadValue(*problem)
    return DiceSource({str(pk): event.dice for pk in whose})


def _step(viewer: Viewer, step_id: UUID) -> Step:
    return one_or_not_found(history_access.steps(viewer), pk=step_id)


def _order(viewer: Viewer) -> Order:
    if order := Order.running(viewer):
        return order
    raise NotFound("No fight is under way.")


def _fight(viewer: Viewer) -> dict[str, Any]:
    order = _order(viewer)
    acting = order.acting if viewer.is_gm else order.place_of(order.marked)
    fighters = [
        {**dict(telling.named(each.character)), "condition": each.sheet.health.word, "surprised": each.surprised}
        for each in order.places
    ]
    return {"round": order.encounter.round, "turn": acting and telling.named(acting.character), "order": fighters}
