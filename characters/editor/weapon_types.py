"""A guess at how a new weapon wounds, from its name. Its row shows the type, for its owner to change."""

import re

from rules.actions import DamageType
from rules.body.weapons import WEAPONS

_EDGED = re.compile(
    r"(?:sword|axe|bow|spear|dagger|knife|knive|blade|rapier|sabre|saber|scimitar|cutlass|falchion|katana|dirk|hatchet"
    r"|lance|pike|javelin|halberd|glaive|trident|dart)s?\b"
)


def suggested_type(name: str) -> dict[str, str]:
    """By column. Only the weapons that the rulebook lists have a known penetration."""
    written = name.lower()
    for weapon in WEAPONS.values():
        if weapon.name.lower() == written:
            return {"damage_type": weapon.type.value, "penetration": str(weapon.penetration)}
    return {"damage_type": DamageType.PENETRATING.value} if _EDGED.search(written) else {}
