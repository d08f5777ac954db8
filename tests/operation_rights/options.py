from campaign.merging import FieldEdit, comparable
from campaign.options import operations
from rules.energion.age_bands import AGING_TABLE
from tests.operation_rights import ACCOUNTS, GMS, Right

RIGHTS = {
    operations.start_campaign: Right(ACCOUNTS, lambda scene: ("Pareston", "energion")),
    operations.change_settings: Right(GMS, lambda scene: ({"players_edit_stats": FieldEdit(True, seen="no")},)),
    operations.change_house_rules: Right(GMS, lambda scene: ({"rolled_pool": FieldEdit(40, seen="0")},)),
    operations.change_aging_table: Right(
        GMS, lambda scene: ({"table": FieldEdit(AGING_TABLE[:2], seen=comparable(AGING_TABLE))},)
    ),
    operations.delete_campaign: Right(GMS),
}
