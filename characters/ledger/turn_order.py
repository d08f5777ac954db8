"""The order of a fight, and how it looks to those who cannot see everyone in it."""

from dataclasses import dataclass, field
from functools import cached_property
from uuid import UUID

from campaign.access import Viewer
from campaign.direct import rows_with
from characters import access
from characters.models import Character, Combatant, Encounter
from characters.sheet import Sheet, sheets_for, sheets_with_secrets
from rules.fighting import CANNOT_ACT, can_fight
from rules.health import Condition

NEEDS_HELP = {Condition.DYING, Condition.BLEEDING, Condition.UNCONSCIOUS, Condition.INCAPACITATED}


def is_down(sheet: Sheet) -> bool:
    return bool(CANNOT_ACT.intersection(sheet.health.conditions))


@dataclass(frozen=True)
class Place:
    """One combatant's place in the order."""

    combatant: Combatant
    character: Character
    surprised: bool
    has_acted: bool
    sheet: Sheet = field(compare=False)

    @property
    def is_down(self) -> bool:
        return is_down(self.sheet)

    @property
    def has_fallen(self) -> bool:
        """Down, or incapacitated with only minor movements left for their turn."""
        return not can_fight(self.sheet.health.conditions)

    @property
    def needs_help(self) -> bool:
        return bool(NEEDS_HELP.intersection(self.sheet.health.conditions))

    @property
    def can_act(self) -> bool:
        return not (self.surprised or self.is_down)

    @property
    def has_a_turn_left(self) -> bool:
        return self.can_act and not self.has_acted


class Order:
    """Who acts when. Those who were surprised come last in the first round, and lose their turn in it.

    With a viewer it holds only those whom the viewer knows, as the viewer knows them. Without one it is the true
    order, which is only for playing the rules on.
    """

    def __init__(self, encounter: Encounter, viewer: Viewer | None = None) -> None:
        self.encounter = encounter
        self._viewer = viewer

    @classmethod
    def running(cls, viewer: Viewer) -> "Order | None":
        encounter = access.running_encounter(viewer)
        return cls(encounter, viewer) if encounter else None

    @cached_property
    def places(self) -> list[Place]:
        viewer = self._viewer
        everyone = rows_with(Character, "id", [combatant.character_id for combatant in self._combatants])
        characters = [each for each in everyone if viewer is None or access.is_known(viewer, each)]
        for each in characters:
            each.campaign = viewer.campaign if viewer else self.encounter.campaign
        found = {each.pk: each for each in characters}
        loaded = sheets_for(viewer, characters) if viewer else sheets_with_secrets(characters)
        sheets = dict(zip(found, loaded, strict=True))
        return [
            Place(each, found[pk], self._is_surprised(each), str(pk) in self.encounter.acted, sheets[pk])
            for each in self._combatants
            if (pk := each.character_id) in found
        ]

    def place_of(self, character_id: UUID | None) -> Place | None:
        return next((place for place in self.places if place.character.pk == character_id), None)

    @property
    def current(self) -> Place | None:
        return self.place_of(self.encounter.turn_id)

    @property
    def still_to_act(self) -> list[Place]:
        """Those whose turn in this round is yet to come."""
        current = self.current
        later = self.places[self.places.index(current) + 1 :] if current else self.places
        return [place for place in later if place.has_a_turn_left]

    @property
    def acting(self) -> Place | None:
        """Nobody is, between the end of the round's last turn and the GM's word to begin the next."""
        current = self.current
        return None if current is None or current.has_acted else current

    @property
    def marked(self) -> UUID | None:
        """Whose turn it seems to the viewer to be."""
        return self._mark_among(self.places)

    @property
    def as_players_see_it(self) -> tuple[int, UUID | None]:
        return self.encounter.round, self._mark_among([each for each in self.places if not each.character.is_secret])

    @cached_property
    def _combatants(self) -> list[Combatant]:
        in_order = rows_with(Combatant, "encounter_id", [self.encounter.pk], 'ORDER BY "order", place')
        return sorted(in_order, key=self._is_surprised)

    def _is_surprised(self, combatant: Combatant) -> bool:
        return combatant.surprised and self.encounter.round == 1

    def _mark_among(self, visible: list[Place]) -> UUID | None:
        """On a hidden foe's turn the mark stays where it was, or waits on whoever will be first.

        It never rests on someone who has ended their turn, since that would show that someone unseen comes next.
        """
        ids = [place.character.pk for place in visible]
        everyone = [combatant.character_id for combatant in self._combatants]
        turn_id = self.encounter.turn_id
        earlier = everyone[: everyone.index(turn_id)] if turn_id in everyone else []
        able = [place.character.pk for place in visible if place.can_act]
        last = turn_id if turn_id in ids else next((pk for pk in reversed(earlier) if pk in able), None)
        if last and str(last) not in self.encounter.acted:
            return last
        later = visible[ids.index(last) :] if last else visible
        return next((place.character.pk for place in later if place.has_a_turn_left), None)
