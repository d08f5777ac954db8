"""Keeps a sheet's formulas sound as it is saved: their names are known, and they follow a skill that is renamed."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from characters.formulas.following import Renaming, by_name, rename_payers
from characters.models import Effect, Item, Skill
from characters.models.rows import Row
from characters.names import listed
from rules import limits
from rules.effects import with_roll
from rules.formulas.renaming import skills_in, with_skills
from rules.formulas.tree import FormulaError, folded
from rules.play.saved import Reach

if TYPE_CHECKING:
    from characters.editor.planning import Edited, PlannedSave


def follow_skills(plan: "PlannedSave") -> list[Effect]:
    """Rewrites the rows, and gives the effects that it rewrote. A name that is only proposed changes nothing yet."""
    skills = [row for row in plan.rows if isinstance(row.stored, Skill) and not row.is_new]
    renamed = [row for row in skills if "name" in row.before and not row.is_proposed]
    removed = [row for row in skills if row.is_removed]
    if not (renamed or removed):
        return []
    kept = plan.kept_rows["skill"].values()
    # A formula that names one of two alike still finds the other.
    unmoved = {folded(each.name) for each in kept if all(each is not row.stored for row in renamed)}
    moved = {folded(row.before["name"]): row for row in renamed if folded(row.before["name"]) not in unmoved}
    effects = _rename(plan, moved) if moved else []
    for row in removed:
        name = row.stored.name
        if all(folded(each.name) != folded(name) for each in kept) and (users := list(_users_of(plan, name))):
            plan.refuse(row, "remove", f"{name} is used by {listed(users)}. Change those formulas first.")
    return effects


def check_typed_formulas(plan: "PlannedSave") -> None:
    """One that fails only for today's numbers may be saved, and then says so on the sheet."""
    # An object's cargo may be meant for people, so it has the campaign's names.
    campaign = plan.character_access.character.campaign
    for row in plan.rows:
        problems = row.stored.unknown_names(campaign.ruleset, campaign.house) if row.before else {}
        if "chance" in row.before and isinstance(row.stored, Skill) and row.stored.chance and "chance" not in problems:
            try:
                plan.sheet.scope.check_for_a_loop(row.stored.rules)
            except FormulaError as error:
                problems["chance"] = str(error)
        for column in problems.keys() & row.before.keys():
            plan.refuse(row, column, problems[column])


def follow_saved_names(plan: "PlannedSave") -> None:
    """Once the rows are saved: whatever a renamed one pays for, the effects on its roll, and others' unsaved work."""
    renamed = [row for row in plan.rows if "name" in row.before and not (row.is_new or row.is_removed)]
    if not renamed:
        return
    character = plan.character_access.character

    def new_names(*models: Any) -> dict[str, str]:
        """A name that another of them still has is left."""
        kept = {folded(row.name) for row in _rows(plan) if isinstance(row, models)}
        moved = (row for row in renamed if isinstance(row.stored, models) and folded(row.before["name"]) not in kept)
        return {row.before["name"]: row.stored.name for row in moved}

    on_a_roll = Renaming(target=partial(with_roll, new_name=by_name(new_names(Row))))
    # A use that works on someone else names their weapon, and not its user's.
    on_a_roll.follow_in((*character.effects.all(), *(row for row in _rows(plan) if row.reach == Reach.SELF)))
    Renaming(partial(with_skills, new_name=by_name(new_names(Skill)))).follow_in_unsaved(character=character)
    rename_payers(character, new_names(Item))


def _rename(plan: "PlannedSave", moved: dict[str, "Edited"]) -> list[Effect]:
    def rewritten(formula: str) -> str:
        new = with_skills(formula, lambda name: moved[folded(name)].stored.name if folded(name) in moved else name)
        if len(new) <= limits.FORMULA_LENGTH:
            return new
        cause = next(moved[folded(name)] for name in skills_in(formula) if folded(name) in moved)
        plan.refuse(cause, "name", f"A formula would pass {limits.FORMULA_LENGTH} characters with that name.")
        return formula

    for stored in _rows(plan):
        for column, _ in stored.formulas:
            old = getattr(stored, column)
            if (new := Renaming(rewritten).of(column, old)) != old:
                plan.edited(stored).before.setdefault(column, old)
                setattr(stored, column, new)
    effects = []
    for effect in plan.character_access.character.effects.all():
        if (amounts := {target: rewritten(each) for target, each in effect.amounts.items()}) != effect.amounts:
            effect.amounts = amounts
            effects.append(effect)
    return effects


def _users_of(plan: "PlannedSave", skill: str) -> Iterator[str]:
    def is_named_in(*formulas: str) -> bool:
        return any(folded(name) == folded(skill) for formula in formulas for name in skills_in(formula))

    yield from (row.name for row in _rows(plan) if is_named_in(*(formula for _, formula in row.formulas)))
    for effect in plan.character_access.character.effects_in_force:
        # A refusal would tell a player of a secret one.
        if (plan.character_access.viewer.is_gm or not effect.secret) and is_named_in(*effect.amounts.values()):
            yield effect.name


def _rows(plan: "PlannedSave") -> list[Any]:
    return [row for rows in plan.kept_rows.values() for row in rows.values()]
