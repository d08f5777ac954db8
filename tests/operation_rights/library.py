from campaign.merging import FieldEdit
from characters.library import operations
from characters.library.operations import NewEntry
from tests.characters.library.shelves import outdated_lantern, update_all
from tests.operation_rights import GMS, Right

RIGHTS = {
    operations.add_entries: Right(GMS, lambda scene: ([NewEntry("item", "Mirror", {"weight": 1})],)),
    operations.add_entry: Right(GMS, lambda scene: ("item", {"name": FieldEdit("Mirror", "")})),
    operations.change_entry: Right(GMS, lambda scene: (scene.kit.pk, {"text": FieldEdit("For the wall.", "")})),
    operations.delete_entry: Right(GMS, lambda scene: (scene.kit.pk,)),
    operations.update_copies: Right(GMS, lambda scene: update_all(outdated_lantern(scene))),
    operations.save_from_a_sheet: Right(GMS, lambda scene: (scene.ranil.pk, [], "Soldier's kit")),
}
