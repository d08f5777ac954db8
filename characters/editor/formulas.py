"""Keeps a sheet's formulas sound as it is saved: their names are known, and they follow a skill that is renamed."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from characters.models import Effect, Skill
from characters.names import listed
from rules import limits
from rules.formulas.checks import check_names, known_names
from rules.formulas.renaming import skills_in, with_skills
from rules.formulas.tree import FormulaError, folded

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
    character = plan.character_access.character
    for row in plan.rows:
        for column in row.before.keys() & row.stored.FORMULA_COLUMNS:
            # An object's cargo may be meant for people.
            names = known_names(character.campaign.ruleset, character.campaign.house)
            try:
                check_names(getattr(row.stored, column), names, has_a_level="level" in row.fields)
                if column == "chance" and isinstance(row.stored, Skill) and row.stored.chance:
                    plan.sheet.scope.check_for_a_loop(row.stored.rules)
            except FormulaError as error:
                plan.refuse(row, column, str(error))


def _rename(plan: "PlannedSave", moved: dict[str, "Edited"]) -> list[Effect]:
    def rewritten(formula: str) -> str:
        new = with_skills(formula, lambda name: moved[folded(name)].stored.name if folded(name) in moved else name)
        if len(new) <= limits.FORMULA_LENGTH:
            return new
        cause = next(moved[folded(name)] for name in skills_in(formula) if folded(name) in moved)
        plan.refuse(cause, "name", f"A formula would pass {limits.FORMULA_LENGTH} characters with that name.")
        return formula

    for stored in _rows(plan):
        for column in stored.FORMULA_COLUMNS:
            formula = getattr(stored, column)
            if (new := rewritten(formula)) != formula:
                plan.edited(stored).before.setdefault(column, formula)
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

    yield from (row.name for row in _rows(plan) if is_named_in(row.chance, row.damage))
    for effect in plan.character_access.character.effects_in_force:
        # A refusal would tell a player of a secret one.
        if (plan.character_access.viewer.is_gm or not effect.secret) and is_named_in(*effect.amounts.values()):
            yield effect.name


def _rows(plan: "PlannedSave") -> list[Any]:
    return [row for rows in plan.kept_rows.values() for row in rows.values()]
