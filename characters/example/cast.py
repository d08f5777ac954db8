"""Who is on the road. Stats are in the order ST AG CO EN HE IQ WI FO."""

from decimal import Decimal
from typing import Any

from campaign.models import Campaign
from characters.models import Character
from rules.energion.species import STAT_NAMES

GUARDS = {
    "Sergeant Odile Varn": ("Human", (130, 125, 115, 140, 130, 105, 125, 120)),
    "Tavish Orre": ("Human", (145, 110, 105, 135, 120, 95, 105, 100)),
    "Sefa Lindqar": ("Kelaru", (100, 150, 145, 115, 105, 115, 110, 100)),
    "Brom Keddle": ("Gerdlu", (150, 100, 110, 150, 135, 100, 120, 105)),
}


def ranil(campaign: Campaign, born_at: int | None = None) -> Character:
    return _character(
        campaign,
        "Lt. Ranil",
        (135, 140, 125, 130, 125, 115, 120, 130),
        leadership=140,
        height=Decimal("1.83"),
        is_npc=False,
        born_at=born_at,
        background=(
            "A baron's younger son with no land coming to him, Ranil was packed off to the guard academy at Pareston "
            "to learn parade drill. He turned out to be good with the sword as well. Maryam, the duke's heir, noticed, "
            "and took him into her Red Panthers.\n\nBiret is his first command: four soldiers, a border that Ta-Ketep "
            "would like to move, and a Dragon-Serpent cult that is helping it along."
        ),
        notes="Keep Miri behind the shields. She has never seen a real fight.",
        gm_notes="Someone in the barracks at Pareston informs on the squad. The ambushers knew the day and the road.",
    )


def miri(campaign: Campaign, born_at: int | None = None) -> Character:
    return _character(
        campaign,
        "Miri",
        (80, 110, 120, 90, 105, 150, 135, 125),
        attractiveness=125,
        height=Decimal("1.55"),
        is_npc=False,
        born_at=born_at,
        background=(
            "The Temple of the Sun found Miri, an orphan, in the poorest streets of Pareston, and raised her on "
            "prayer, spells and a little staff drill. Now it sends its youngest priestess to the shrine at Biret. "
            "She travels with the Panthers because the road is unsafe. She can follow any quarrel at court, and "
            "cannot tell wheat from barley."
        ),
    )


def guards(campaign: Campaign) -> list[Character]:
    return [_character(campaign, name, stats, species) for name, (species, stats) in GUARDS.items()]


def ambusher(campaign: Campaign) -> Character:
    return _character(
        campaign,
        "Dragon-Serpent Ambusher",
        (120, 130, 135, 110, 100, 100, 125, 110),
        hidden=True,
        gm_notes="Got away at the ford, and is shadowing the squad from the ridge.",
    )


def _character(
    campaign: Campaign, name: str, stats: tuple[int, ...], species: str = "Human", hidden: bool = False, **fields: Any
) -> Character:
    return campaign.characters.create(
        name=name,
        species=campaign.species.get(name=species),
        stats=dict(zip(STAT_NAMES, stats, strict=True)),
        hidden=hidden,
        **fields,
    )
