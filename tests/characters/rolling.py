"""Rolling from a sheet."""

from uuid import uuid4

from tests.characters.open_sheet import set_uses
from tests.reading import form_data
from tests.table import HTMX, url


def roll(person, character, *throws, **fields):
    """Each throw is the faces of real dice, in the order in which they are asked for."""
    data = {"request_id": uuid4(), **({"real_dice": "on"} if throws else {}), **fields}
    page = person.post(url("roll", character), data, headers=HTMX).text
    for faces in throws:
        answer = {f"face_{number}": face for number, face in enumerate(faces, 1)}
        page = person.post(url("roll", character), {**form_data(page, "dice_so_far"), **answer}, headers=HTMX).text
    return page


def arm(table):
    sword = table.ranil.items.get(name="Sword")
    uses = {"chance": 70, "damage": "2D6 + 1", "damage_type": "penetrating", "penetration": 2, "protection": 0}
    set_uses(table.gm, table.ranil, sword, **uses)
    return f"item-{sword.key}"


def aimed_at_miri(scene):
    """The id of the scene's waiting attack."""
    scene.set(scene.roll, targets=[{"id": str(scene.miri.pk), "name": "Miri", "seen": True}])
    return scene.roll.pk
