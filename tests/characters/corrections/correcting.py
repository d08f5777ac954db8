"""What the tests of corrections share."""

from characters.corrections import operations
from characters.corrections.plan import Correction, Revision, WriteIn
from characters.ledger import injuries
from characters.models import Character, Entry, Injury
from tests.table import gm_of, seeded_dice


def correct(step, dice=None, *, strike=False, target=None, whose=None, **changes):
    asked = Revision(step.pk, changes, strike, target and target.pk, whose and whose.pk)
    return operations.correct(gm_of(step.campaign), asked, dice or seeded_dice())


def write_in(character, at, action):
    return operations.correct(gm_of(character.campaign), WriteIn(character.pk, at, action), seeded_dice())


def preview(step, dice=None, *, strike=False, target=None, **changes):
    asked = Revision(step.pk, changes, strike, target and target.pk)
    return Correction(gm_of(step.campaign), asked, dice or seeded_dice())


def state_of(character):
    return Character.objects.get(pk=character.pk).state


def left(character):
    return [wound.left for wound in state_of(character).wounds]


def injury_rows(character):
    columns = [field.name for field in Injury._meta.fields if field.name not in ("id", "character")]
    return list(character.injuries.order_by("number").values(*columns))


def whole_account(campaign, up_to):
    """All that is stored of health, as far as a step."""
    entries = Entry.objects.filter(step__campaign=campaign, step__number__lte=up_to.number).order_by("character", "pk")
    columns = [field.name for field in Entry._meta.fields if field.name != "id"]
    people = [(each.state, injury_rows(each)) for each in campaign.characters.order_by("pk")]
    return list(entries.values(*columns)), people


def rows_survive_a_rebuild(campaign):
    before = [injury_rows(each) for each in campaign.characters.order_by("pk")]
    injuries.rebuild(campaign.characters.all())
    return before == [injury_rows(each) for each in campaign.characters.order_by("pk")]
