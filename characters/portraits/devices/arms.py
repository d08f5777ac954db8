"""Choosing and drawing a character's arms. They follow from the id alone, and so tell nothing of a name."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from typing import TypeVar
from uuid import UUID

from django.template.loader import render_to_string

from characters.portraits.devices.charges import CHARGES, Charge
from characters.portraits.devices.layouts import LAYOUTS, Layout

Choice = TypeVar("Choice")

# The rule of tincture: a metal lies only on a colour, and a colour only on a metal. It keeps arms clear in grey.
METALS = ("#e0b64f", "#f7f0df")
COLOURS = ("#8c1d18", "#27496d", "#2f5a3c", "#2a211b", "#5d2f55")


@dataclass(frozen=True)
class Arms:
    """The ordinary and the charges lie on the field. A charge that lies on the ordinary takes the field's tincture."""

    layout: Layout
    charge: Charge
    field_tincture: str
    ordinary_tincture: str
    charge_tincture: str


def lots_of(character_id: UUID) -> str:
    """Six bytes in hexadecimal, one for each choice that makes up the arms."""
    return character_id.hex[20:] if character_id.version == 8 else sha256(character_id.bytes).hexdigest()[:12]


def with_the_arms_of(old_id: UUID, new_id: UUID) -> UUID:
    """An id for the same character in another campaign. Version 8 is left free for such uses, and ends in the lots."""
    return UUID(f"{new_id.hex[:12]}8{new_id.hex[13:20]}{lots_of(old_id)}")


def arms_from(lots: str) -> Arms:
    layout_lot, charge_lot, kind_lot, field_lot, ordinary_lot, tincture_lot = bytes.fromhex(lots)
    layout = _drawn(layout_lot, list(LAYOUTS.values()))
    # Two fields in three are a colour, since those differ most from each other.
    below, above = (COLOURS, METALS) if kind_lot % 3 else (METALS, COLOURS)
    ordinary = _drawn(ordinary_lot, above)
    charge_tincture = ordinary if layout.is_division else _drawn(tincture_lot, above)
    return Arms(layout, _drawn(charge_lot, list(CHARGES.values())), _drawn(field_lot, below), ordinary, charge_tincture)


def _drawn(lot: int, choices: Sequence[Choice]) -> Choice:
    return choices[lot % len(choices)]


@lru_cache(maxsize=1024)
def drawing(lots: str) -> str:
    return render_to_string("characters/device.svg", {"arms": arms_from(lots)})


def device_data_url(character_id: UUID) -> str:
    """The picture itself, as the `src` of an image on paper, which can fetch nothing."""
    return f"data:image/svg+xml;base64,{b64encode(drawing(lots_of(character_id)).encode()).decode()}"
