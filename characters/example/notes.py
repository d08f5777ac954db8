"""What the table wrote down afterwards."""

from campaign.models import User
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


def write(gm: User, ranil: Character, miri: Character, ambusher: Character) -> None:
    campaign = ranil.campaign
    campaign.refresh_from_db()
    miri.refresh_from_db()

    def note(by: User, text: str, *about: Character, **fields: object) -> None:
        signed = {"by": by, "by_name": by.username, "by_a_gm": by == gm}
        campaign.notes.create(clock=campaign.clock, text=text, **signed, **fields).characters.add(*about)

    note(gm, THE_FORD, ranil, miri, ambusher, pinned=True)
    note(gm, THE_SECRET, ambusher, audience=Note.Audience.GMS)
    note(miri.player.user if miri.player else gm, THE_PRAYER, miri)
