from characters.rolls import operations
from rules.play.requests import Perceive, TypedChance
from tests.characters.formulas.additions import nerve
from tests.characters.rolling import arm
from tests.operation_rights import GMS, ITS_PLAYER, Right

RIGHTS = {
    operations.roll_house_figure: Right(ITS_PLAYER, lambda scene: (scene.ranil.pk, nerve(scene))),
    operations.roll: Right(ITS_PLAYER, lambda scene: (scene.ranil.pk, TypedChance(50))),
    operations.roll_saved: Right(ITS_PLAYER, lambda scene: (scene.ranil.pk, arm(scene))),
    operations.roll_perception: Right(GMS, lambda scene: ([scene.ranil.pk], Perceive(5))),
}
