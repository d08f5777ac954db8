from django.utils import timezone

from campaign.merging import fingerprint
from characters.belongings.operations import count
from characters.past import operations
from characters.rewinding import When
from tests.operation_rights import GMS, Right


def coins_before_one_was_spent(scene):
    when = When(scene.campaign.clock, timezone.now())
    count(scene.as_gm, scene.ranil.pk, scene.counter.pk, -1)
    return scene.ranil.pk, when, f"counter/{scene.counter.pk}/value", fingerprint(4)


RIGHTS = {operations.put_back: Right(GMS, coins_before_one_was_spent)}
