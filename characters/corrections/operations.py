"""Putting the past right."""

from campaign.access import Viewer
from campaign.refusals import Refused
from campaign.writing import require_gm
from characters import ledger
from characters.corrections.plan import Correction, Revision, WriteIn
from characters.ledger.dice import RANDOM_DICE, DiceSource
from characters.ledger.step_builder import StepBuilder
from rules.dice import DiceNeeded, NoSuchFace

STALE = "Something has changed since that preview, so nothing was corrected. Here it is afresh."


@ledger.step_operation
def correct(
    viewer: Viewer, asked: Revision | WriteIn, dice: DiceSource = RANDOM_DICE, previewed: str = ""
) -> StepBuilder:
    """With a preview's digest and its new dice, it does what was `previewed` or nothing."""
    require_gm(viewer)
    try:
        correction = Correction(viewer, asked, dice)
    except (DiceNeeded, NoSuchFace):
        if previewed:
            raise Refused(STALE) from None
        raise
    if previewed and correction.digest != previewed:
        raise Refused(STALE)
    return correction.builder
