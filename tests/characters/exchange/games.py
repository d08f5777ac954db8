"""Campaigns played at random through the ledger, and the ways in and out that a GM would use."""

import json
from contextlib import suppress
from decimal import Decimal
from io import BytesIO
from random import Random

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from campaign import stored
from campaign.models import Campaign, Role
from characters import ledger
from characters.clock import operations as clock
from characters.clock.plan import Plan
from characters.corrections import operations as corrections
from characters.corrections.plan import Revision
from characters.encounters import combatants
from characters.example.story import CALENDAR
from characters.health import operations as health
from characters.ledger.dice import DiceSource
from characters.models import Change, Entry
from characters.portraits.pictures import portrait_from
from characters.rolls import making
from characters.rolls import operations as rolls
from characters.rolls.saved import saved_rolls
from characters.roster import actions
from rules.actions import AddWound, AmendWound, Care, DamageType, Heal, Hit, Part, StrikeWound
from rules.body import actions as body
from rules.body.state import Pace
from rules.calendar import DAY, HOUR, ROUND, Calendar
from rules.energion.species import STAT_NAMES
from rules.health import Refused
from rules.house import HouseRules
from rules.play.requests import Attack, TypedChance, TypedDice
from tests.jobs import after_its_job
from tests.reading import form_data, picture
from tests.table import gm_of, undo, url

WORDS = ("Zoë", "Łucja; Ελένη", '"Red", the 2nd', "=1+1", "a (b); c", "<b>x</b>", "'tis", "-", "東")


def campaign_of(gm, ruleset="energion+body-eclectic", **fields):
    campaign = Campaign.objects.create(name="Elsewhere", ruleset_key=ruleset, **fields)
    campaign.members.create(user=gm.user, role=Role.GM)
    return campaign


def twin_of(campaign, gm):
    """An empty campaign with the same rules, calendar and clock."""
    campaign.refresh_from_db()
    same = {name: getattr(campaign, name) for name in ("house_settings", "calendar_settings", "clock")}
    return campaign_of(gm, campaign.ruleset_key, **same)


def random_game(gm, ruleset, seed, steps=30):
    random = Random(seed)
    house = HouseRules(more_blood=random.random() < 0.5, aging=random.random() < 0.5, injury_days=random.randint(1, 9))
    calendar = random.choice((CALENDAR, Calendar()))
    campaign = campaign_of(gm, ruleset, house_settings=stored.dump(house), calendar_settings=stored.dump(calendar))
    campaign.log_rule(gm.user, "More blood", "off", "on")
    cart = campaign.characters.create(name="Cart", stats={"body_dp": 40}, is_object=True)
    cast = [cart, _person(campaign, gm, random, "A"), _person(campaign, gm, random, "B")]
    cart.operators.create(character=cast[1])
    campaign.items.create(name="Medallion", weight="0.000001", inside=campaign.items.create(name="Casket").key)
    campaign.counters.create(name="Silver", value=30)
    fight = campaign.encounters.create(name="Ambush", stage="running", turn=cast[1])
    for character in cast:
        combatants.join(fight, [character])
    note = campaign.notes.create(by_name="Pat", clock=0, text="*So* it\nbegan", audience="chosen", encounter=fight)
    note.characters.add(cast[2])
    note.readers.add(campaign.members.get())
    for _ in range(steps):
        with suppress(Refused):
            _move(campaign, fight, random.choice(cast), DiceSource(random=random))
    campaign.refresh_from_db()
    return campaign


def _person(campaign, gm, random, letter):
    def word():
        return random.choice(WORDS)

    def flags(*names):
        return {name: random.random() < 0.5 for name in names}

    if campaign.ruleset.characters == "energion":
        averages = {stat: random.randint(80, 130) for stat in STAT_NAMES}
        own = campaign.species.create(name=f"Troll {letter}", averages=averages, vision_bonus=7, age_multiple="1.25")
        game = {
            "species": random.choice((own, campaign.species.get(name="Kal"))),
            "stats": {stat: random.randint(60, 215) for stat in STAT_NAMES},
            "night_vision": random.choice(("", "exceptional")),
            "leadership": random.choice((0, 140)),
            "encumbrance_factor": Decimal("2.25"),
            **flags("touched_by_a_god"),
        }
    else:
        game = {
            "stats": {key: random.randint(8, 18) for key in list(campaign.ruleset.stat_names)[:-1]},
        }
    character = campaign.characters.create(
        name=f"{word()} {letter}",
        height=Decimal(random.randint(150, 200)) / 100,
        born_at=-random.randint(10, 80) * 400 * DAY - random.randint(0, DAY),
        overrides=random.choice(({}, {"vp": 0}, {"resist_death": -2, "ep": 30})),
        background=f"{word()}\n\n- {word()}",
        notes=word(),
        gm_notes=word(),
        origin=word(),
        **flags("is_npc", "hidden", "shared", "approved", "followed", "special"),
        **game,
    )
    character.skills.create(name=word(), kind="combat", level=random.randint(0, 9), chance=0, damage="2d6+1")
    character.powers.create(
        name=word(),
        level=random.randint(0, 9),
        text=f"{word()}\n\n{word()}",
        healing="2d4 + Level",
        cost="MAX(1, Level / 2)",
        paid_with=word(),
        effect={f"Chance[{word()}]": "Level[a; b: c]", "all_armour": "-2"},
        lasts="2",
        lasts_unit="hours",
        reach="area",
        avoidance="point",
    )
    sack = character.items.create(name=word(), weight="1.125", quantity=random.randint(0, 3), **flags("carried"))
    character.items.create(name="Flint", weight="0.1", inside=sack.key)
    character.items.create(
        name="Mail", weight=11, encumbrance_factor="3.5", maneuver_factor=80, worn=True, protection=2, covers=["body"]
    )
    hex = {"damage": "d6", "healing": "d4", "effect": {"vp": "1.5"}, "lasts": "2", "reach": "area", "avoidance": "area"}
    character.items.create(name="Hex", quantity=3, paid_with=random.choice(("", "Hex")), cost="1", limbs="legs", **hex)
    character.counters.create(name=word(), value=1, maximum=9, refills=True)
    character.effects.create(name=word(), amounts={"vp": "2.5"}, ends_at=random.choice((None, HOUR)), **flags("secret"))
    actions.add_to_group(campaign, [character], word())
    Change.log(Change.of(character, gm.user, "Notes", before=word(), after=word(), is_prose=True))
    file = picture((24, 32), color=(random.randint(0, 255), 90, 20))
    portrait = portrait_from(file, len(file.getvalue()))
    portrait.character = character
    portrait.save()
    return character


def _move(campaign, fight, character, dice):
    random = dice.random
    gm = gm_of(campaign)
    character.refresh_from_db()
    part, points, cause = random.choice(list(Part)), random.randint(1, 25), random.choice(WORDS)
    wound = random.randint(1, character.state.wounds_taken + 1)
    match random.choice(["act"] * 7 + ["pass", "pass", "undo", "correct", "roll", "use", "use", "turn"]):
        case "pass":
            clock.pass_time(gm, Plan(random.choice((ROUND, 200, HOUR, 3 * DAY))), dice)
        case "undo":
            if step := campaign.steps.standing().first():
                undo(step)
        case "correct":
            entries = Entry.objects.filter(step__in=campaign.steps.standing())
            if hits := [entry for entry in entries if entry.has_a_hit]:
                hit = random.choice(hits)
                asked = Revision(hit.step_id, {"damage": points}, points > 20, character.pk, hit.character_id)
                corrections.correct(gm, asked, dice)
        case "roll":
            roll = random.choice((TypedChance(50), TypedDice("2d6"), Attack(99, "2d6")))
            made = making.make(gm, character, roll, dice, secret=random.random() < 0.5)
            campaign.rolls.filter(pk=made.pk, offer__isnull=False).update(sent_in=campaign.steps.first())
        case "use" if usable := [key for key, row in saved_rolls(character).items() if row.name == "Hex"]:
            targets = random.sample(list(fight.combatants.values_list("character", flat=True)), random.randint(0, 2))
            rolls.use(gm, character.pk, usable[0], dice, targets=targets, part=random.choice((None, part)))
        case "turn":
            with ledger.step(gm, "turn") as draft:
                draft.move_turn(fight, fight.round + 1, character.pk, [str(character.pk)])
        case _:
            hit = Hit(points, cause, random.choice(list(DamageType)), part, 3, past_vp=True)
            others = (
                *(Heal(points, cause, part), Care(True), AddWound(points, campaign.clock - DAY, cause, part=part)),
                *(AmendWound(wound, points), StrikeWound(wound), body.Exert(points), body.FirstAid(part, 60)),
                *(body.SetPace(random.choice(list(Pace)), random.randint(0, 5)), body.Bind(), body.Stabilise()),
                *(body.Cure(points, part), body.TakeDisability(part, cause), body.Resize(points + 9), body.Revive()),
                body.Adjust(random.choice(list(body.Adjustable)), points, cause, part),
            )
            action = hit if random.random() < 0.4 else random.choice(others)
            if isinstance(action, AddWound | AmendWound | StrikeWound):
                # As earlier releases recorded them.
                with ledger.step(gm, action.do) as builder:
                    builder.act(character, action)
            else:
                health.record(gm, character.pk, action, dice)


def export(person, character):
    return person.read(url("export_character", character)).encode()


def preview(gm, campaign, content, filename="hero.json"):
    content = json.dumps(content).encode() if isinstance(content, dict) else content
    return gm.post(reverse("exchange", args=[campaign.pk]), {"file": SimpleUploadedFile(filename, content)}).text


def confirm(gm, campaign, page):
    assert 'name="upload"' in page, page[page.find("<main") :]
    return after_its_job(gm, gm.post(reverse("exchange", args=[campaign.pk]), form_data(page, "upload"))).text


def bring_in(gm, campaign, content, filename="hero.json"):
    """Those who arrive."""
    before = list(campaign.characters.values_list("pk", flat=True))
    confirm(gm, campaign, preview(gm, campaign, content, filename))
    return list(campaign.characters.exclude(pk__in=before))


def export_campaign(gm, campaign):
    return gm.get(reverse("export_campaign", args=[campaign.pk])).getvalue()


def import_campaign(gm, content):
    """The new campaign, or None, and the page that follows."""
    before = list(Campaign.objects.values_list("pk", flat=True))
    page = after_its_job(gm, gm.post(reverse("import_campaign"), {"file": SimpleUploadedFile("c.jsonl", content)}))
    return Campaign.objects.exclude(pk__in=before).first(), page.text


def looks(jpeg):
    """Its size and its colour, which encoding it again moves very little."""
    image = Image.open(BytesIO(jpeg))
    return *image.size, *image.getpixel((1, 1))
