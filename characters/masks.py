"""Keeping the names of hidden characters out of the words that people type."""

import re
from collections.abc import Iterable

from django.db.models import Q

from campaign.access import Viewer
from campaign.models import Campaign
from characters.access import IN_PLAIN_SIGHT, known
from characters.models import Character
from characters.models.character import CharacterQuerySet
from characters.names import stem


def _ways_to_say(name: str) -> set[str]:
    """“Grey Witch 3” is also “Grey Witch”, and “Witch”."""
    last_word = stem(name).rpartition(" ")[2]
    return {name.lower(), stem(name).lower(), *([last_word.lower()] if len(last_word) > 3 else [])}


class Mask:
    """Takes the names of hidden characters out of a cause that someone typed."""

    def __init__(self, familiar: Iterable[str] = (), hidden: Iterable[str] = ()) -> None:
        self._safe = {form for name in familiar for form in _ways_to_say(name)}
        self._secret = {form for name in hidden for form in _ways_to_say(name)} - self._safe

    def apply(self, cause: str) -> str:
        secret = [name for name in self._secret if name in cause.lower()]
        if not secret:
            return cause
        longest_first = sorted([*secret, *(name for name in self._safe if name in cause.lower())], key=len)[::-1]
        names = rf"(?<!\w)(?:(?:the|an?) )??({'|'.join(map(re.escape, longest_first))})(?=s?(?!\w))"
        return re.sub(names, lambda found: found[0] if found[1].lower() in self._safe else "someone", cause, flags=re.I)


def name_mask(viewer: Viewer) -> Mask:
    return Mask() if viewer.is_gm else _mask_all_but(viewer.campaign, known(viewer))


def handout_mask(character: Character) -> Mask:
    """For a printed sheet, which anyone at the table may pick up."""
    campaign = character.campaign
    return _mask_all_but(campaign, campaign.characters.filter(IN_PLAIN_SIGHT | Q(pk=character.pk)))


def hidden_names_in(text: str, viewer: Viewer) -> set[str]:
    """To warn a GM. A player is told nothing, since the warning would itself give a name away."""
    if not viewer.is_gm:
        return set()
    everyone = viewer.campaign.characters.all()
    typed, masked = text.lower(), _mask_all_but(viewer.campaign, everyone.filter(IN_PLAIN_SIGHT)).apply(text).lower()
    names = {stem(name) for name in everyone.exclude(IN_PLAIN_SIGHT).values_list("name", flat=True)}
    return {name for name in names if typed.count(name.lower()) > masked.count(name.lower())}


def _mask_all_but(campaign: Campaign, characters: CharacterQuerySet) -> Mask:
    everyone = {*campaign.characters.values_list("name", flat=True), *campaign.former_secret_names}
    familiar = set(characters.values_list("name", flat=True))
    return Mask(familiar, everyone - familiar)
