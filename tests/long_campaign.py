"""Gives a scene years of play, in bulk, and lists the pages that a member of it can open."""

from copy import copy
from datetime import timedelta
from itertools import cycle, islice, product
from urllib.parse import urlencode
from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from campaign.models import RuleChange
from characters.models import Change, Character, Combatant, Encounter, Entry, FormerValue, Injury, Note, Roll, Step
from tests.characters.rights import EXPECTED, OK, VISITORS
from tests.characters.scene import ROUTES, address, furnished
from tests.table import Table

A_YEAR = {"characters": 30, "entries": 5_000, "rolls": 2_000, "notes": 200, "changes": 1_000, "fights": 50}
# For each of the two players' characters, that is twice a day.
A_YEAR["coins"] = 3_650
SYLLABLES = ("ka", "lor", "mi", "zan", "ter", "vu", "osh", "bre", "dul", "fen", "gri", "hal", "jo")
NAMES = ["".join(each).capitalize() for each in product(SYLLABLES, repeat=3)]
NOTE = "We followed the river north until dusk, and **lost** a mule at the ford. Nobody slept well.\n\n" * 5
BATCH = 1_000


def scene_of_its_own():
    """Its people get other names, so that the next scene shares none of them."""
    scene = furnished(Table("energion+body-eclectic"))
    for person in (scene.gm, scene.player, scene.other):
        person.user.username += f" {uuid4().hex[:6]}"
        person.user.save()
    return scene


def pages(scene, visitor):
    """Every address that answers this visitor's GET, by the name of its URL, and the costlier ways to ask a few."""
    place = VISITORS.index(visitor)
    names = [name for name, methods in EXPECTED.items() if "GET" in methods and methods["GET"][place] == OK]
    # A job's page lasts only until its owner's next job.
    found = {name: address(scene, name, scene.ranil) for name in names if "job_id" not in ROUTES[name]}
    journal_queries = ("q=unheard", "q=ford", "q=bolt", "kind=note", "kind=rule")
    asked = {f"journal?{query}": f"{found['journal']}?{query}" for query in journal_queries}
    asked["journal of one character"] = f"{found['journal']}?character={scene.ranil.pk}"
    first_day = urlencode({"at": 0, "until": (timezone.now() - timedelta(weeks=530)).isoformat()})
    asked |= {f"{name} on the first day": f"{found[name]}?{first_day}" for name in ("sheet_as_of", "compare_sheet")}
    return {name: path for name, path in found.items() if not path.endswith(".pdf")} | asked


def twin(row, **fields):
    """An unsaved copy."""
    other = copy(row)
    other.pk = row._meta.pk.get_default() or None
    for name, value in fields.items():
        setattr(other, name, value)
    return other


def copies(original, how_many, **fields):
    """With their rows and their past. Each of `fields` is a function of the copy's number."""
    original = Character.objects.get(pk=original.pk)
    made = [
        twin(original, name=NAMES[number], player=None, **{name: of(number) for name, of in fields.items()})
        for number in range(how_many)
    ]
    Character.objects.bulk_create(made, BATCH)
    for rows in (original.skills, original.items, original.counters, original.entries, original.injuries):
        kept = list(rows.all())
        twins = [twin(row, character=each) for each in made for row in kept]
        if rows.model is Injury:
            for each in twins:
                each.pk = uuid4()
        rows.model.objects.bulk_create(twins, BATCH)
    return made


@transaction.atomic
def play_on(scene, years):
    """A game a week. The two players' characters get a fifth of everything each, and half of the rest retire."""
    amount = {what: round(each * years) for what, each in A_YEAR.items()}
    campaign = scene.campaign
    npcs = copies(
        scene.ambusher,
        max(1, amount["characters"] - campaign.characters.count()),
        hidden=lambda number: number % 3 == 0,
        retired=lambda number: number % 2 == 1,
    )
    others = cycle(npcs)
    now = timezone.now()

    def spread(what):
        """Each one's number, character and time, oldest first."""
        nights = max(1, round(52 * years))
        for number in range(amount[what]):
            night, part = divmod(number * nights / amount[what], 1)
            whose = {0: scene.ranil, 1: scene.miri}.get(number % 5) or next(others)
            yield number, whose, now - timedelta(weeks=nights - night) + timedelta(hours=4 * part)

    _add_steps(scene, list(spread("entries")))
    roll = campaign.rolls.filter(secret=False).first()
    Roll.objects.bulk_create([twin(roll, character=whose, at=at) for _, whose, at in spread("rolls")], BATCH)
    signed = {"clock": 0, "by": scene.gm.user, "by_name": "Gwen"}
    changes = [Change(character=whose, at=at, what="Coins", after="5", **signed) for _, whose, at in spread("changes")]
    Change.objects.bulk_create(changes, BATCH)
    campaign.former_values.update(at=now - timedelta(weeks=540))
    coins = {"campaign": campaign, "clock": 0, "kind": "counter", "key": str(scene.counter.pk), "column": "value"}
    FormerValue.objects.bulk_create(
        [FormerValue(character=whose, at=at, value=number % 99, **coins) for number, whose, at in spread("coins")],
        BATCH,
    )
    notes = {Note(campaign=campaign, at=at, text=NOTE, **signed): whose for _, whose, at in spread("notes")}
    Note.objects.bulk_create(notes, BATCH)
    Mention = Note.characters.through
    Mention.objects.bulk_create([Mention(note=note, character=whose) for note, whose in notes.items()], BATCH)
    fights = [Encounter(campaign=campaign, name="Skirmish", stage="ended", made_at=at) for *_, at in spread("fights")]
    Encounter.objects.bulk_create(fights, BATCH)
    sides = ((fight, {scene.ranil, scene.miri, *islice(others, 3)}) for fight in fights)
    Combatant.objects.bulk_create(
        [Combatant(encounter=fight, character=each) for fight, side in sides for each in side]
    )
    rulings = [RuleChange(campaign=campaign, at=fight.made_at, rule="Bleeding", **signed) for fight in fights[::10]]
    RuleChange.objects.bulk_create(rulings)


def _add_steps(scene, when_and_whose):
    """Each repeats the scene's hit, and leaves its character as they are now. One in ten was a wound that healed."""
    hit = Entry.objects.select_related("step").get(step=scene.step, character=scene.ranil)
    wound = Injury.objects.get(character=scene.ranil)
    health = dict(scene.campaign.characters.values_list("pk", "health"))
    first = scene.campaign.steps.first().number + 1
    steps, entries, injuries = [], [], []
    for number, whose, at in when_and_whose:
        steps.append(twin(hit.step, number=first + number, at=at))
        entries.append(twin(hit, step=steps[-1], character=whose, state=health[whose.pk]))
        if number // 5 % 10 == 0 and whose != scene.ranil:
            injuries.append(twin(wound, id=uuid4(), character=whose, number=100 + number, left=0, healed_at=0))
    Step.objects.bulk_create(steps, BATCH)
    Entry.objects.bulk_create(entries, BATCH)
    Injury.objects.bulk_create(injuries, BATCH)
