"""A hero's one text of powers becomes a row, along with what was proposed for it and left in a draft."""

import json
import shutil
from urllib.parse import urlencode

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db.migrations.loader import MigrationLoader

from campaign.site.backups import files, schema
from characters.joining.operations import accept_proposal
from characters.models import Character, Proposal
from tests.characters.open_sheet import OpenSheet
from tests.commands.visitor import query
from tests.program import DATA
from tests.table import Person, gm_of

OLD = "Glides in silence.\n\nSees in the dark."
NEW = "Soars.\n\nSees in the dark."
OF_A_SKILL = ("name", "kind", "level", "chance", "damage", "damage_type", "penetration")


@pytest.fixture
def release(transactional_db, tmp_path):
    file = shutil.copy(DATA / "releases" / "0.1.0.sqlite3", tmp_path / "release")
    query(file, f"UPDATE characters_character SET powers = '{OLD}' WHERE name = 'Lt. Ranil'")
    return file


def test_the_first_releases_text_is_kept_whole(release):
    call_command("restore", release, overwrite=True)
    ContentType.objects.clear_cache()
    assert list(Character.objects.exclude(powers=None).values_list("name", "powers__text")) == [("Lt. Ranil", OLD)]


@pytest.mark.parametrize(("name", "was"), [("Lt. Ranil", OLD), ("Miri", "")])
def test_a_proposal_and_a_draft_from_before_it_can_still_be_saved(release, name, was):
    with files._connected(release) as database:
        before = MigrationLoader(None).graph.forwards_plan(("characters", "0017_entries_to_search"))
        old = {model.__name__: model.objects.using(database.alias) for model in schema.migrate(database, set(before))}
        hero = old["Character"].get(name=name)
        skill = old["Skill"].filter(character=hero).first()
        seen = {column: str(getattr(skill, column)) for column in OF_A_SKILL}
        asks = [
            {"do": "change", "kind": "", "key": "", "values": {"powers": NEW}, "seen": {"powers": was}},
            {"do": "remove", "kind": "skill", "key": skill.key, "values": {}, "seen": seen},
        ]
        old["Proposal"].create(character=hero, by_name="Pat", asks=asks, wording={"text": []})
        boxes = {"seen": json.dumps({"powers": was}), "powers": f"{was} And swims."}
        gm = old["Member"].get(user__username="gm")
        old["Draft"].create(character=hero, member=gm, role=gm.role, boxes=urlencode(boxes))
    call_command("restore", release, overwrite=True)
    ContentType.objects.clear_cache()

    hero = Character.objects.get(name=name)
    page = OpenSheet(Person("gm"), hero)
    assert f"{was} And swims.".strip() in page.reply and not page.problems
    accept_proposal(gm_of(hero.campaign), Proposal.objects.get().pk)
    assert hero.powers.get().text == NEW and not hero.skills.filter(key=skill.key).exists()
    assert page.save().choose("mine").save().problems == {}
    assert hero.powers.get().text.endswith("And swims.")
