from characters.corrections import operations
from characters.corrections.plan import Revision
from tests.operation_rights import GMS, Right

RIGHTS = {operations.correct: Right(GMS, lambda scene: (Revision(scene.step.pk, {"damage": 21}),))}
