"""Whom a use can be aimed at, and the offers that wait for a GM."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from campaign.access import Viewer
from campaign.direct import has_rows_with, rows_with
from campaign.refusals import BadValue
from characters import access
from characters.ledger.turn_order import Order
from characters.models import Character, Roll
from characters.rolls.log import ShownRoll
from characters.sheet import sheets_for
from rules import limits
from rules.actions import Part
from rules.health import Condition
from rules.play.offers import Offer
from rules.play.saved import Reach, Use
from rules.shapes import names_among


def waiting(viewer: Viewer) -> list[ShownRoll]:
    """Oldest first, however many rolls came later. Every sheet asks, and there is seldom any."""
    if not (viewer.is_gm and has_rows_with(Roll, "campaign_id", viewer.campaign.pk, "AND waits")):
        return []
    rolls = rows_with(Roll, "campaign_id", [viewer.campaign.pk], "AND waits ORDER BY at")
    characters = {each.pk: each for each in rows_with(Character, "id", {roll.character_id for roll in rolls})}
    for roll in rolls:
        roll.character = characters[roll.character_id]
    return [ShownRoll.of(roll, viewer) for roll in rolls]


@dataclass(frozen=True)
class Picker:
    """Asks whom something is for. Each of the `choices` has the word on their condition."""

    choices: list[tuple[Character, str]]
    is_for_several: bool
    usual_part: str

    @property
    def parts(self) -> dict[Part, str]:
        return names_among(each.shape for each, _ in self.choices)

    @classmethod
    def of(cls, viewer: Viewer, user: Character, result: Use | Offer) -> "Picker":
        """Those in the running fight, or else anyone in play. The likelier side for this result comes first."""
        order = Order.running(viewer)
        if order and order.place_of(user.pk):
            pairs = [(place.character, place.sheet) for place in order.places]
        else:
            known = access.known(viewer).filter(retired=False).order_by("is_npc", "name_order")
            characters = list(known[: limits.COMBATANTS])
            pairs = list(zip(characters, sheets_for(viewer, characters), strict=True))
        choices = [
            (each, sheet.health.word)
            for each, sheet in pairs
            if Condition.DEAD not in sheet.health.conditions and (result.reach is not Reach.SELF or each == user)
        ]
        is_hostile = bool(result.damage or result.avoidance)
        choices.sort(key=lambda choice: (choice[0].in_the_party == user.in_the_party) == is_hostile)
        usual_part = "Body" if result.damage else "Where most needed" if result.healing else ""
        return cls(choices, result.reach is Reach.AREA, usual_part if viewer.campaign.ruleset.wounds.has_parts else "")


def checked(viewer: Viewer, user: Character, reach: Reach, ids: Sequence[UUID]) -> list[Character]:
    """One that the viewer may not know of is refused just as one that does not exist."""
    if reach is Reach.SELF:
        if set(ids) - {user.pk}:
            raise BadValue("targets", "That works only on its user.")
        return [user]
    most = limits.COMBATANTS if reach is Reach.AREA else 1
    if len(set(ids)) > most:
        raise BadValue("targets", f"That reaches at most {most:,} at once.")
    targets = access.several_of(viewer, ids) if ids else []
    if retired := next((each for each in targets if each.retired), None):
        raise BadValue("targets", f"{retired} is retired.")
    return targets
