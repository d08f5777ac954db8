from characters.library import operations
from characters.library.operations import NewEntry
from tests.operation_rights import GMS, Right

RIGHTS = {
    operations.add_entries: Right(GMS, lambda scene: ([NewEntry("item", "Lantern", {"weight": 1})],)),
}
