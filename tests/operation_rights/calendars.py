from campaign.merging import FieldEdit
from characters.calendars import operations
from tests.operation_rights import GMS, Right

RIGHTS = {operations.change_calendar: Right(GMS, lambda scene: ({"era": FieldEdit("2R###", seen="#")},))}
