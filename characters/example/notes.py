"""What the table wrote down afterwards."""

from campaign.access import Viewer
from characters.journal import operations as journal
from characters.models import Character, Note

THE_FORD = """\
# Ambush at the ford

They waited until the mules were in the water. A bolt found **Ranil** first, and a boulder from the ridge broke \
Tavish's leg. Whoever led them fled uphill with Sefa's arrow in one arm.

- Tavish cannot march, so we are camped above the ford.
- Biret is three days off, and there is food for five.
"""
THE_SECRET = """\
The ambusher is lying up in a charcoal burner's hut, a mile to the north. If the squad is still in camp at the new \
moon, he comes back for the mules.
"""
THE_PRAYER = "I prayed over Tavish's leg until the light went. It is knitting, I think. *Nobody* is to let him walk."


def write(gm: Viewer, miris_player: Viewer, ranil: Character, miri: Character, ambusher: Character) -> None:
    journal.write_note(gm, THE_FORD, Note.Audience.EVERYONE, characters=[ranil.pk, miri.pk, ambusher.pk], pinned=True)
    journal.write_note(gm, THE_SECRET, Note.Audience.GMS, characters=[ambusher.pk])
    journal.write_note(miris_player, THE_PRAYER, Note.Audience.EVERYONE, characters=[miri.pk])
