"""Gives a scene years of play, in bulk, and lists the pages that a member of it can open."""

from collections import Counter
from copy import copy
from datetime import timedelta
from itertools import count, cycle, islice, product
from urllib.parse import urlencode
from uuid import uuid4

from django.db import transaction
from django.utils import timezone

from campaign.models import RuleChange
from characters.ledger.courses import course_of
from characters.library.operations import NewEntry, add_entries
from characters.models import (
    Change,
    Character,
    Combatant,
    Encounter,
    Entry,
    FeedLine,
    FormerValue,
    Injury,
    Note,
    RecordedCourse,
    Roll,
    Step,
)
from rules.calendar import DAY
from rules.health import Severity
from tests.characters.rights import EXPECTED, OK, VISITORS
from tests.characters.scene import ROUTES, address, furnished
from tests.table import Table, sheet_of

A_YEAR = {"characters": 30, "entries": 5_000, "rolls": 2_000, "notes": 200, "changes": 1_000, "fights": 50}
# Each of the two players' characters spends twice a day, and has new armour or stats every week.
A_YEAR |= {"coins": 3_650, "courses": 260, "library": 200}
WEEK = 7 * DAY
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
    """A game a week, and a week on the clock after each. The two players' characters get a fifth of everything each.

    Half of the rest retire.
    """
    amount = {what: round(each * years) for what, each in A_YEAR.items()}
    campaign = scene.campaign
    npcs = copies(
        scene.ambusher,
        max(1, amount["characters"] - campaign.characters.count()),
        hidden=lambda number: number % 3 == 0,
        retired=lambda number: number % 2 == 1,
    )
    others = cycle(npcs)
    nights = max(1, round(52 * years))
    began = timezone.now() - timedelta(weeks=nights)

    def spread(what):
        """Each one's number, character, and time both real and on the clock, oldest first."""
        for number in range(amount[what]):
            night, part = divmod(number * nights / amount[what], 1)
            whose = {0: scene.ranil, 1: scene.miri}.get(number % 5) or next(others)
            yield number, whose, {"at": began + timedelta(weeks=night, hours=4 * part), "clock": int(night) * WEEK}

    steps = _add_steps(scene, list(spread("entries")))
    roll = campaign.rolls.filter(secret=False).first()
    rolls = Roll.objects.bulk_create([twin(roll, character=whose, **when) for _, whose, when in spread("rolls")], BATCH)
    signed = {"by": scene.gm.user, "by_name": "Gwen"}
    changes = [
        Change(character=whose, what="Coins", after="5", **when, **signed) for _, whose, when in spread("changes")
    ]
    Change.objects.bulk_create(changes, BATCH)
    campaign.former_values.update(at=timezone.now() - timedelta(weeks=540))
    coins = {"campaign": campaign, "kind": "counter", "key": str(scene.counter.pk), "column": "value"}
    FormerValue.objects.bulk_create(
        [FormerValue(character=whose, value=number % 99, **when, **coins) for number, whose, when in spread("coins")],
        BATCH,
    )
    _add_courses(scene, spread("courses"))
    notes = {Note(campaign=campaign, text=NOTE, **when, **signed): whose for _, whose, when in spread("notes")}
    Note.objects.bulk_create(notes, BATCH)
    Mention = Note.characters.through
    Mention.objects.bulk_create([Mention(note=note, character=whose) for note, whose in notes.items()], BATCH)
    told = sorted([*steps, *rolls, *notes], key=lambda each: each.at)
    FeedLine.objects.bulk_create([FeedLine(campaign=campaign, subject=each.pk) for each in told], BATCH)
    times = [when for *_, when in spread("fights")]
    fights = [Encounter(campaign=campaign, name="Skirmish", stage="ended", made_at=when["at"]) for when in times]
    Encounter.objects.bulk_create(fights, BATCH)
    sides = ((fight, {scene.ranil, scene.miri, *islice(others, 3)}) for fight in fights)
    Combatant.objects.bulk_create(
        [Combatant(encounter=fight, character=each) for fight, side in sides for each in side]
    )
    RuleChange.objects.bulk_create(
        RuleChange(campaign=campaign, rule="Bleeding", **when, **signed) for when in times[::10]
    )
    campaign.clock = steps[-1].clock_after
    campaign.save(update_fields=["clock"])
    sword = {"weight": "1.5", "chance": "Chance[Sword]", "damage": "1d8", "text": "Well made. " * 20}
    add_entries(scene.as_gm, [NewEntry("item", f"Sword {number}", sword) for number in range(amount["library"])])


def _add_steps(scene, when_and_whose):
    """Each repeats the scene's hit, and leaves its character as they are now.

    One in ten was a wound that healed, and one in five of those left a scar.
    """
    hit = Entry.objects.select_related("step").get(step=scene.step, character=scene.ranil)
    wound = Injury.objects.get(character=scene.ranil)
    health = dict(scene.campaign.characters.values_list("pk", "health"))
    numbers = count(scene.campaign.steps.first().number + 1)
    steps, entries, injuries, healed = [], [], [], Counter()
    clock = 0

    def add_step(at, until, **fields):
        steps.append(twin(hit.step, number=next(numbers), at=at, clock_before=clock, clock_after=until, **fields))

    for number, whose, when in when_and_whose:
        if when["clock"] > clock:
            add_step(when["at"] - timedelta(minutes=1), when["clock"], do="pass")
            clock = when["clock"]
        add_step(when["at"], clock)
        entries.append(twin(hit, step=steps[-1], character=whose, state=health[whose.pk]))
        if number // 5 % 10 == 0:
            healed[whose.pk] += 1
            severity = Severity.INJURY if healed[whose.pk] % 5 == 0 else Severity.WOUND
            closed = {"left": 0, "severity": severity.value, "taken_at": max(0, clock - WEEK), "healed_at": clock}
            injuries.append(twin(wound, id=uuid4(), character=whose, number=1 + healed[whose.pk], **closed))
    for character_id, entry in {entry.character_id: entry for entry in entries}.items():
        entry.state = {**entry.state, "wounds_taken": 1 + healed[character_id]}
        Character.objects.filter(pk=character_id).update(health=entry.state)
    Step.objects.bulk_create(steps, BATCH)
    Entry.objects.bulk_create(entries, BATCH)
    Injury.objects.bulk_create(injuries, BATCH)
    return steps


def _add_courses(scene, when_and_whose):
    """Everyone but the two players' characters is a copy of the ambusher."""
    first = {each: course_of(each, sheet_of(each)) for each in (scene.ranil, scene.miri, scene.ambusher)}
    courses = []
    for _, whose, when in when_and_whose:
        course = first.get(whose) or first[scene.ambusher]
        profiles = [[when["clock"], course.profiles[0][1]]]
        courses.append(twin(course, character=whose, since=when["clock"], profiles=profiles))
    RecordedCourse.objects.bulk_create(courses, BATCH)
