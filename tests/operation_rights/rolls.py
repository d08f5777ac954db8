from campaign.merging import FieldEdit
from characters.rolls import operations
from rules.play.requests import Perceive, TypedChance
from tests.characters.formulas.additions import nerve
from tests.characters.rolling import aimed_at_miri, arm
from tests.operation_rights import GMS, ITS_PLAYER, Right

RIGHTS = {
    operations.roll_house_figure: Right(ITS_PLAYER, lambda scene: (scene.ranil.pk, nerve(scene))),
    operations.roll: Right(ITS_PLAYER, lambda scene: (scene.ranil.pk, TypedChance(50))),
    operations.use: Right(ITS_PLAYER, lambda scene: (scene.ranil.pk, arm(scene))),
    operations.confirm: Right(GMS, lambda scene: (aimed_at_miri(scene),)),
    operations.dismiss: Right(GMS, lambda scene: ([scene.roll.pk],)),
    operations.set_scene: Right(GMS, lambda scene: ({"light": FieldEdit("night", "day")},)),
    operations.roll_perception: Right(GMS, lambda scene: ([scene.ranil.pk], Perceive(5))),
}
