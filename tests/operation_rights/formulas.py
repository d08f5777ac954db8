from campaign.merging import FieldEdit
from characters.formulas import operations
from tests.characters.formulas.additions import luck
from tests.operation_rights import GMS, Right

RIGHTS = {
    operations.add_house_stat: Right(GMS, lambda scene: ("Sanity", 60)),
    operations.add_house_figure: Right(GMS, lambda scene: ("Brawn", "ST / 2")),
    operations.change_addition: Right(GMS, lambda scene: (luck(scene), {"name": FieldEdit("Fate", "Luck")})),
    operations.delete_addition: Right(GMS, lambda scene: (luck(scene),)),
}
