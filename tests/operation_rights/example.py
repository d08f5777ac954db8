from characters.example import operations
from tests.operation_rights import ACCOUNTS, Right

RIGHTS = {operations.load_example: Right(ACCOUNTS)}
