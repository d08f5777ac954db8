"""Saving a sheet."""

from collections.abc import Iterable
from dataclasses import replace
from uuid import UUID

from campaign.access import Viewer
from campaign.merging import Edits
from campaign.writing import operation
from characters import access, ledger
from characters.access import CharacterAccess
from characters.belongings import loot
from characters.belongings.operations import count
from characters.editor.differences import Difference, Division
from characters.editor.edits import RowEdit
from characters.editor.formulas import follow_saved_names
from characters.editor.planning import Edited, PlannedSave
from characters.editor.proposing import take_out_asks
from characters.editor.taking import kits_with_counters
from characters.models import Change, Character, Proposal
from characters.models.library import Values
from characters.sheet import Sheet, sheet_with_secrets
from rules.body.actions import Resize


@operation
def save_sheet(
    viewer: Viewer, character_id: UUID, edits: Edits, row_edits: Iterable[RowEdit] = (), kit_ids: Iterable[str] = ()
) -> Division:
    """`edits` go by the names in `fields.character_fields`. A species is given by its id, and a birth as an instant.

    What the viewer may not change at once becomes one proposal. The counters of the kits in `kit_ids` are added.
    """
    character_access = access.editable(viewer, character_id, patterns=True)
    character = character_access.character
    before = sheet_with_secrets(character)
    plan = PlannedSave(character_access, edits, row_edits)
    plan.check()
    division = Division.of(plan)
    if asks := take_out_asks(plan):
        Proposal.put(character, viewer.person, asks, [each.wording for each in division.proposed])
    if "name" in plan.character.before and character.is_pattern:
        character.library_entry.name = character.name
        character.library_entry.save()
    elif "name" in plan.character.before and not character.in_plain_sight:
        viewer.campaign.keep_secret(plan.character.before["name"])
    character.save(update_fields=plan.character.columns)
    Change.log(*(_logged(character_access, each) for each in division.saved))
    for row in plan.rows:
        if row.is_removed:
            row.stored.delete()
        elif row.is_changed:
            row.stored.save()
    for effect in plan.rewritten_effects:
        effect.save(update_fields=["amounts"])
    for kit in kits_with_counters(viewer, kit_ids):
        _add_counters(viewer, character, kit.values["counters"])
    follow_saved_names(plan)
    if resize := _resizing(before, sheet_with_secrets(character, *plan.skills_and_items)):
        _scale_wounds(viewer, plan.character, resize)
    return division


def _add_counters(viewer: Viewer, character: Character, counters: Iterable[Values]) -> None:
    """A kit's. Each is topped up as far as it goes, which a player can only propose if it is locked."""
    for given in counters:
        counter = loot.own_or_new_counter(character, **{**given, "value": 0})
        if counter._state.adding:
            counter.save()
            Change.log(Change.of(character, viewer.person, f"Added {counter}"))
        if amount := min(given.get("value", 0), counter.room):
            count(viewer, character.pk, counter.pk, amount)


def _logged(character_access: CharacterAccess, difference: Difference) -> Change:
    return Change.of(
        character_access.character,
        character_access.viewer.person,
        difference.what,
        before=difference.before,
        after=difference.after,
        is_prose=difference.is_prose,
        secret=difference.secret,
    )


def _resizing(before: Sheet, after: Sheet) -> Resize | None:
    """Where mass is a figure, a change of it scales the wounds. An override that changed in the same save does not."""
    if "mass" not in before.figures or before.figures["mass"].value == after.figures["mass"].value:
        return None
    grown = replace(after, character=replace(after.character, overrides=before.character.overrides))
    old = before.health.profile.body_dp
    new = grown.health.profile.body_dp
    return Resize(new, old_body_dp=old) if old != new and before.health.wounds else None


def _scale_wounds(viewer: Viewer, edited: Edited, resize: Resize) -> None:
    """Undoing the step puts the abilities back with the wounds, so that the two stay in proportion."""
    character = edited.stored
    with ledger.step(viewer, resize.do) as step:
        step.act(character, resize)
        undone_with_it = step.of(character).edits
        for name, before in edited.before.items():
            if name in character.stats:
                undone_with_it.append({"what": f"stats.{name}", "before": before, "after": character.stats[name]})
            elif name == "height":
                undone_with_it.append({"what": name, "before": str(before), "after": str(character.height)})
