"""A campaign in which every URL has something to show, and secrets to keep."""

from datetime import timedelta

from django.contrib.auth.tokens import default_token_generator
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from campaign.access import Viewer
from campaign.accounts import first_run
from campaign.merging import FieldEdit
from campaign.models import Invitation
from characters.creatures import operations as creatures
from characters.editor.operations import save_sheet
from characters.encounters import combatants
from characters.library.operations import NewEntry, add_entries
from characters.printing.operations import print_cards
from characters.rolls import making
from rules.actions import Hit
from rules.play.requests import Attack, Avoid, Avoidance, TypedChance
from tests.characters.open_sheet import OpenSheet
from tests.jobs import finish_jobs
from tests.reading import picture
from tests.table import seeded_dice, url

SECRETS = (
    "informs on the squad",
    "Dragon-Serpent Ambusher",
    "shadowing the squad",
    "Serpent Folk",
    "Ridge gang",
    "Slow curse",
    "Secret shot",
    "Ring of the traitor",
)


def routes(resolver=None, prefix="", names=()):
    """Each URL's name and parameters. The admin's only unnamed ones redirect to these or answer 404."""
    for each in (resolver or get_resolver()).url_patterns:
        parameters = (*names, *each.pattern.regex.groupindex)
        if getattr(each, "namespace", "") == "api":
            # These take a token, and api/test_rights.py goes through them.
            continue
        if isinstance(each, URLResolver):
            yield from routes(each, f"{each.namespace}:" if each.namespace else prefix, parameters)
        elif each.name or prefix != "admin:":
            yield f"{prefix}{each.name}", parameters


ROUTES = dict(routes())


def furnished(table):
    """A table with one of everything that an address can name, and a secret in every place that keeps one."""
    table.step = table.record(table.ranil, Hit(25, "Bolt from the dragon-serpent ambusher"))
    table.record(table.ambusher, Hit(20, "Sefa's arrow"))
    table.act("add_to_group", table.ambusher, table.ranil, group_name="Ridge gang")
    for character in (table.ranil, table.ambusher):
        table.gm.post(url("change_portrait", character), {"picture": picture()})
    OpenSheet(table.gm, table.ranil).type(gm_notes="The cook informs on the squad.").save()
    table.species = table.campaign.species.create(name="Serpent Folk", averages=table.ranil.stats)
    table.note = table.campaign.notes.create(by=table.player.user, clock=0, text="# Camp", pinned=True)
    table.note.characters.add(table.ranil, table.ambusher)
    table.campaign.notes.create(clock=0, text="The cook informs on the squad.", audience="gms", pinned=True)
    table.invitation = Invitation.objects.create(author=table.gm.member, expires_at=timezone.now() + timedelta(1))
    table.counter = table.ranil.counters.create(name="Coins", value=5)
    curse = {"name": "Slow curse", "unit": "days", "secret": "on", "target_0": "AG", "amount_0": -30}
    table.gm.post(url("new_effect", table.ranil), curse)
    making.make(table.as_gm, table.ranil, Avoid(Avoidance.AREA), seeded_dice(), secret=False)
    making.make(table.as_gm, table.ambusher, TypedChance(50), seeded_dice(), secret=False)
    sure = seeded_dice({str(table.ranil.pk): {"chance": [1]}})
    table.roll = making.make(table.as_gm, table.ranil, Attack(50, "9", title="Secret shot"), sure, secret=True)
    raised = {"IQ": FieldEdit(table.ranil.stats["IQ"] + 1, str(table.ranil.stats["IQ"]))}
    save_sheet(Viewer(table.player.member), table.ranil.pk, raised)
    table.proposal = table.ranil.proposals.get()
    gear = [{"name": "Lantern"}, {"name": "Ring of the traitor"}]
    entries = [NewEntry("item", "Lantern"), NewEntry("item", "Ring of the traitor", open_to_players=False)]
    *_, table.kit = add_entries(table.as_gm, [*entries, NewEntry("kit", "Night watch", {"items": gear})])
    table.plan = table.campaign.encounters.create(name="Next week")
    table.creature = creatures.create(table.as_gm, "Marsh Wyrm", "serpent", table.ranil.species_id)
    table.plan.creatures.create(creature=table.creature, name="Marsh Wyrm", how_many=2)
    table.fight = table.campaign.encounters.create(name="Ridge gang", stage="running", turn=table.ambusher)
    combatants.join(table.fight, [table.ranil, table.ambusher])
    return table


def printed(person, order, character, **options):
    job = order(Viewer(person.member), [character.pk], "a4", **options)
    finish_jobs()
    return job


def address(scene, name, character):
    holder = scene.other.user
    tokens = {
        "join": scene.invitation.token,
        "first_run": first_run.link_path().split("/")[-2],
        "password_reset_confirm": default_token_generator.make_token(holder),
    }
    records = {"admin:characters_character_change": character, "admin:campaign_campaign_change": scene.campaign}
    values = {
        "campaign_id": scene.campaign.pk,
        "character_id": (scene.creature if "creature" in name else character).pk,
        "member_id": scene.player.member.pk,
        "user_id": holder.pk,
        "uidb64": urlsafe_base64_encode(str(holder.pk).encode()),
        "token": tokens.get(name),
        "invitation_id": scene.invitation.pk,
        "species_id": scene.species.pk,
        "step_id": scene.step.pk,
        "note_id": scene.note.pk,
        "proposal_id": scene.proposal.pk,
        "entry_id": scene.kit.pk,
        "number": 1,
        "token_id": 1,
        "kind": "item",
        "key": character.items.first().key,
        "counter_id": scene.counter.pk,
        "effect_id": scene.ranil.effects.first().pk,
        "roll_id": scene.roll.pk,
        "encounter_id": (scene.plan if name.endswith("_plan") else scene.fight).pk,
        "slug": "wounds" if name == "rules_chapter" else "hit",
        "lots": "0123456789ab",
        "app_label": "characters",
        "object_id": records.get(name, scene.ranil.injuries.first()).pk,
    }
    if "job_id" in ROUTES[name]:
        values["job_id"] = printed(scene.gm, print_cards, scene.ambusher).pk
    return reverse(name, kwargs={parameter: values[parameter] for parameter in ROUTES[name]})


def leaks(sent):
    return [secret for secret in SECRETS if secret.lower() in sent.lower()]
