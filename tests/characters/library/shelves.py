from campaign.merging import FieldEdit, comparable
from characters.library import operations
from characters.library.copies import copies_of, stamp_of
from characters.library.kits import editable_values
from characters.library.operations import NewEntry

LONGBOW = {"weight": "1.5", "chance": "Chance[Bow]", "damage": "2d6", "text": "Yew. It is tall."}


def stock(table):
    """A small library, by name. The ring is kept for GMs, though the open kit has one."""
    kit = {
        "skills": [{"name": "Bow", "level": 2}],
        "items": [
            {"name": "Sack", "key": "00000000000a"},
            {"name": "Torch", "quantity": 3, "inside": "00000000000a"},
            {"name": "Longbow"},
            {"name": "Cursed ring"},
        ],
        "counters": [{"name": "Silver", "value": 20}],
    }
    entries = [
        NewEntry("kit", "Archer", kit),
        NewEntry("skill", "Bow", {"kind": "combat", "chance": "40 + 5 * Level"}),
        NewEntry("item", "Longbow", LONGBOW),
        NewEntry("item", "Torch", {"weight": "0.5"}),
        NewEntry("item", "Sack"),
        NewEntry("item", "Cursed ring", {"damage": "9d9"}, open_to_players=False),
        NewEntry("power", "Mend", {"healing": "2d4", "cost": "3"}),
        NewEntry("effect", "Prone", {"effect": {"AG": "-20"}, "lasts": "2", "lasts_unit": "minutes"}),
    ]
    return {entry.name: entry for entry in operations.add_entries(table.as_gm, entries)}


def change(table, entry, **values):
    entry.refresh_from_db()
    saved = editable_values(entry)
    edits = {name: FieldEdit(value, comparable(saved[name])) for name, value in values.items()}
    operations.change_entry(table.as_gm, entry.pk, edits)
    entry.refresh_from_db()
    return entry


def update_all(entry):
    """The values for `update_copies`."""
    return entry.pk, [copy.id for copy in copies_of(entry.campaign, [entry])], stamp_of(entry)


def outdated_lantern(scene):
    return change(scene, scene.campaign.library.get(name="Lantern"), weight=2)
