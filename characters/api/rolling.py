"""From the name or the formula in a request to the operation that rolls it."""

from dataclasses import replace
from fractions import Fraction
from uuid import UUID

from campaign.access import Viewer
from campaign.refusals import BadValue
from characters import access
from characters.api.bodies import RollBody
from characters.ledger.dice import DiceSource
from characters.models import Character, Roll
from characters.rolls import operations
from characters.rolls.forms import fields_of
from characters.rolls.panel import ASKING_FIGURES, ROLLED_FIGURES
from characters.rolls.saved import saved_rolls
from characters.sheet import Sheet, sheet_for
from rules.formulas.tree import folded
from rules.play.requests import Perceive, Request, TypedChance, TypedDice, house_check

ORDINARY_DIFFICULTY = 5


def roll(viewer: Viewer, character_id: UUID, body: RollBody) -> Roll:
    character = access.editable(viewer, character_id).character
    dice = DiceSource({str(character_id): body.dice} if body.dice else {})
    numbers = {"modifier": Fraction(body.modifier), "metres": Fraction(body.metres)}
    if key := _saved_key(character, body):
        return operations.use(
            viewer, character_id, key, dice, targets=body.targets, part=body.part, secret=body.secret, **numbers
        )
    if body.name:
        asked = _of_a_figure(sheet_for(viewer, character), body.name)
    else:
        asked = TypedDice(body.formula) if body.formula else TypedChance(body.chance or "")
    extras = {**numbers, "difficulty": body.difficulty, "targets": body.targets, "part": body.part, "kind": body.kind}
    given = {name: value for name, value in extras.items() if value}
    if unused := sorted(given.keys() - set(fields_of(type(asked)))):
        raise BadValue(unused[0], "This kind of roll has no use for that.")
    if body.name and asked.title in viewer.campaign.house.rolled:
        modifier = numbers["modifier"]
        return operations.roll_house_figure(
            viewer, character_id, asked.title, dice, modifier=modifier, secret=body.secret
        )
    return operations.roll(viewer, character_id, replace(asked, **given), dice, secret=body.secret)  # type: ignore[arg-type]


def _saved_key(character: Character, body: RollBody) -> str | None:
    """Of a skill and a weapon with one name, the weapon is meant, since it has a result."""
    named = {
        key: bool(row.roll and row.roll.has_a_result)
        for key, row in saved_rolls(character).items()
        if body.name and folded(row.name) == folded(body.name) and key.startswith(body.kind or "")
    }
    return max(named, key=lambda key: named[key], default=None)


def _of_a_figure(sheet: Sheet, name: str) -> Request:
    for key, figure in sheet.figures.items():
        if folded(name) in (folded(key), folded(figure.name)):
            if key in ASKING_FIGURES:
                return Perceive(ORDINARY_DIFFICULTY)
            return ROLLED_FIGURES.get(key) or house_check(figure.name)
    raise BadValue("name", f"{sheet.name} has no figure called “{name}”, and nothing at hand with such a roll.")
