"""What a sheet shows, as plain values, read today or as of a moment."""

from django.db.models import TextField
from django.utils import timezone

from campaign.access import Viewer
from campaign.masking import masked_by
from campaign.models import Member
from characters import access
from characters.masks import name_mask
from characters.models import Character
from characters.rewinding import When, as_it_was

# Nothing on a sheet comes from these.
NOT_SHOWN = ("id", "source", "copied", "name_order", "name_key", "playable", "invitation", "origin", "health")


def columns(row, prose=True):
    fields = (field for field in row._meta.concrete_fields if field.name not in NOT_SHOWN)
    return {field.name: getattr(row, field.attname) for field in fields if prose or not isinstance(field, TextField)}


def typed(character_access):
    """All but health. A player is not told the earlier words of a text."""
    character, prose = character_access.character, character_access.viewer.is_gm
    campaign = character.campaign
    rows = (character.skill_rows, character.item_rows, character.power_rows, character.counter_rows)
    return {
        "rules": (campaign.ruleset_key, campaign.house, campaign.calendar, campaign.scene),
        "character": columns(character, prose),
        "species": character.species and columns(character.species),
        "rows": [[columns(row, prose) for row in each] for each in (*rows, access.effects(character_access))],
    }


def shown(member, character, when=None):
    viewer = Viewer(Member.objects.get(pk=member.pk))
    with masked_by(lambda: name_mask(viewer)):
        character_access = access.visible(viewer, character.pk)
        character_access = as_it_was(character_access, when) if when else character_access
        sheet = character_access.sheet()
        worked_out = {"sections": sheet.sections, "state": sheet.state, "pools": sheet.health.pools, "age": sheet.age}
        return {**typed(character_access), **worked_out, "clock": sheet.clock}


class SheetsBefore:
    """Every sheet of a scene, creatures too, from before an operation."""

    def __init__(self, scene):
        self._member = scene.gm.member.pk
        everyone = self._everyone()
        self._typed = {pk: typed(each) for pk, each in everyone.items()}
        self._when = When(Member.objects.get(pk=self._member).campaign.clock, timezone.now())

    def _everyone(self):
        member = Member.objects.filter(pk=self._member).first()
        found = access.known(Viewer(member), patterns=True) if member else Character.objects.none()
        return {each.pk: access.CharacterAccess(Viewer(member), each) for each in found}

    def check_they_can_be_read_back(self):
        for pk, today in self._everyone().items():
            if pk in self._typed:
                then, before = typed(as_it_was(today, self._when)), self._typed[pk]
                if not Member.objects.filter(pk=before["character"]["player"]).exists():
                    then["character"]["player"] = before["character"]["player"]
                assert then == before, f"a change to {today.character} was not recorded"
