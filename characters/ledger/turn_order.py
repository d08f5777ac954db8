"""The order of a fight, and how it looks to those who cannot see everyone in it."""

from dataclasses import dataclass, field
from functools import cached_property
from uuid import UUID

from campaign.access import Viewer
from characters import access
from characters.models import Character, Combatant, Encounter
from characters.sheet import Sheet, sheets_with_secrets
from rules.health import Condition

CANNOT_ACT = {Condition.DEAD, Condition.WRECKED, Condition.DYING, Condition.UNCONSCIOUS}


def is_down(sheet: Sheet) -> bool:
    return bool(CANNOT_ACT.intersection(sheet.health.conditions))


@dataclass(frozen=True)
class Place:
    combatant: Combatant
    character: Character
    surprised: bool
    sheet: Sheet = field(compare=False)

    @property
    def is_down(self) -> bool:
        return is_down(self.sheet)

    @property
    def can_act(self) -> bool:
        return not (self.surprised or self.is_down)


class Order:
    """Those who were surprised come last in the first round, and lose their turn in it."""

    def __init__(self, encounter: Encounter, viewer: Viewer | None = None) -> None:
        self.encounter, self.viewer = encounter, viewer

    @classmethod
    def running(cls, viewer: Viewer) -> "Order | None":
        encounter = access.running_encounters(viewer).first()
        return cls(encounter, viewer) if encounter else None

    @cached_property
    def places(self) -> list[Place]:
        encounter = self.encounter
        fighting = encounter.campaign.characters.filter(combats__encounter=encounter)
        characters = access.with_faces(fighting).order_by().in_bulk()
        sheets = dict(zip(characters, sheets_with_secrets(list(characters.values())), strict=True))
        found = [
            Place(each, characters[pk], each.surprised and encounter.round == 1, sheets[pk])
            for each in encounter.combatants.all()
            if (pk := each.character_id) in characters
        ]
        return sorted(found, key=lambda place: place.surprised)

    @property
    def current(self) -> Place | None:
        return next((place for place in self.places if place.character.pk == self.encounter.turn_id), None)

    def next_after(self, place: Place | None) -> Place | None:
        """Who acts next in this round, if anyone."""
        later = self.places[self.places.index(place) + 1 :] if place else self.places
        return next((each for each in later if each.can_act), None)

    @cached_property
    def seen(self) -> list[Place]:
        assert self.viewer is not None
        known = set(access.known(self.viewer).filter(combats__encounter=self.encounter).values_list("pk", flat=True))
        return [place for place in self.places if place.character.pk in known]

    @property
    def seen_turn(self) -> UUID | None:
        return self._turn_among(self.seen)

    @property
    def as_players_see_it(self) -> tuple[int, UUID | None]:
        return self.encounter.round, self._turn_among([each for each in self.places if not each.character.is_secret])

    def _turn_among(self, visible: list[Place]) -> UUID | None:
        """On a hidden foe's turn the mark stays where it was, or waits on whoever will be first."""
        if self.current in visible:
            return self.encounter.turn_id
        earlier = self.places[: self.places.index(self.current)] if self.current else []
        candidates = [each for each in (*reversed(earlier), *visible) if each in visible and each.can_act]
        return candidates[0].character.pk if candidates else None
