import pytest
from django.db import transaction

from campaign.access import Viewer
from campaign.masking import masked_by
from characters.masks import Mask, name_mask
from characters.models import Character, Item
from characters.names import ascii_lower, in_order
from characters.rolls import making
from rules.actions import DamageType, Hit, Part
from rules.play.requests import TypedDice
from tests.long_campaign import pages
from tests.reading import form_data, parse, pdf_text, text_of
from tests.table import HTMX, seeded_dice, url

HIDDEN = [
    "Vorga Blackhand",
    "Grey Witch",
    "Cultist 3",
    "Bandit 2",
    "Al",
    "Old Captain",
    "Sean O'Neil",
    "Łukasz",
    "黒手",
]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Vorga's knife", "someone's knife"),
        ("VÖRGA’S knife", "someone’S knife"),
        ("Vo\u0308rgas knife", "someone knife"),
        ("Vorga Blackhand, Blackhand", "someone, someone"),
        ("Poison d’Vorga", "Poison someone"),
        ("the GREY witch's curse", "someone's curse"),
        ("A grey cloak", "A grey cloak"),
        ("Cultists' arrows", "someone' arrows"),
        ("Bandit 1 and a bandit", "Bandit 1 and a bandit"),
        ("Bandit 2", "someone"),
        ("3 × 2", "3 × 2"),
        ("Alarm trap", "Alarm trap"),
        ("The captain's old sword", "The captain's old sword"),
        ("The Old Captain's sword", "someone's sword"),
        ("O’Neil's axe, from lukasz", "someone's axe, from someone"),
        ("Sean's axe", "Sean's axe"),
        ("黒手の剣", "someoneの剣"),
    ],
)
def test_each_distinctive_word_of_a_hidden_name_is_masked(typed, shown):
    assert Mask(["Bandit 1", "Sean the Baker"], HIDDEN).apply(typed) == shown


def test_names_fold_and_sort_by_their_plain_letters():
    assert (ascii_lower("Łukasz"), ascii_lower("O’Neil")) == ("lukasz", "o'neil")
    names = ["Adam", "Ærik", "Bandit 2", "Bandit 10", "Łukasz", "Miri", "Øyvind", "Zed"]
    assert sorted(set(names), key=in_order) == names


@pytest.fixture
def haunted(scene):
    """Every text that Ranil's player can read has a word of the hidden name."""
    scene.set(scene.ambusher, name="Vorga Blackhand")
    scene.set(scene.campaign, players_edit_stats=True, players_record_wounds=True)
    ranil = scene.ranil
    ranil.items.update(name="Vorga's mail")
    ranil.items.create(name="VORGA’S hide", worn=True, protection=1, covers=["body"], chance=50, damage="1d6")
    ranil.skills.create(name="Lore of Blackhand", chance=40)
    scene.set(scene.counter, name="Vórga coins")
    scene.campaign.items.create(name="Blackhand's boots")
    scene.campaign.counters.create(name="Vorga tokens", value=3)
    ranil.effects.update(name="Mark of Vorga", secret=False)
    ranil.changes.create(clock=0, what="Added Vorga's knife", before="Vorga", after="Blackhand")
    scene.record(ranil, Hit(2, "Vorga's knife", DamageType.PENETRATING, Part.BODY))
    making.make(scene.as_gm, ranil, TypedDice("9", title="Resist Vorga"), seeded_dice(), secret=False)
    health = Character.objects.get(pk=ranil.pk).health
    scene.set(ranil, health={**health, "disabilities": [{"name": "Fear of Vorga", "points": 1}]})
    scene.campaign.notes.create(clock=0, encounter=scene.plan, text="Blackhand's men fled.")
    return scene


def gives_away(text):
    return any(word in ascii_lower(text) for word in ("vorga", "blackhand"))


def test_no_page_file_or_search_of_a_players_has_a_word_of_the_hidden_name(haunted):
    ranil = haunted.ranil
    ranil.injuries.filter(number__gt=1).delete()
    seen = {name: haunted.player.get(path, follow=True).getvalue() for name, path in pages(haunted, "player").items()}
    texts = {name: content.decode(errors="replace") for name, content in seen.items()}
    for who in ("player", "gm"):
        texts[f"PDF by {who}"] = pdf_text(getattr(haunted, who).get(url("sheet_pdf", ranil)).getvalue())
        assert "Fear of someone" in texts[f"PDF by {who}"]
    assert [name for name, text in texts.items() if gives_away(text)] == []
    for masked in ("someone's knife", "Lore of someone", "someone coins", "Mark of someone", "Resist someone"):
        assert masked in text_of(texts["sheet"]) + str(form_data(texts["sheet"], "ST"))
    assert "someone's boots" in text_of(texts["stash"])
    assert "Nothing matches" in haunted.player.read(haunted.url("journal"), q="vorga")
    assert "Nothing matches" not in haunted.gm.read(haunted.url("journal"), q="vorga")
    assert gives_away(pdf_text(haunted.gm.get(url("sheet_pdf", ranil), {"gm_notes": "on"}).getvalue()))


def test_what_a_player_does_is_answered_masked_and_stored_true(haunted):
    ranil, player = haunted.ranil, haunted.player
    key = ranil.items.get(chance=50, protection=1).key
    answers = [
        player.post(url("count", ranil, haunted.counter.pk), {"plus": ""}, headers=HTMX),
        player.post(url("roll", ranil), {"saved": f"item-{key}"}, headers=HTMX),
        player.post(url("record_health", ranil), {"do": "hit", "points": 5}, headers=HTMX),
        player.post(url("give", ranil), {f"amount-{key}": 1, "to": "stash"}, follow=True),
    ]
    assert [(each.status_code, gives_away(each.text)) for each in answers] == [(200, False)] * 4
    assert ranil.rolls.first().result["title"] == "VORGA’S hide"
    assert haunted.campaign.items.filter(name="VORGA’S hide").exists()
    assert "someone" not in str(Character.objects.get(pk=ranil.pk).health)


def test_saving_a_form_that_showed_a_masked_name_keeps_the_true_one_unless_it_was_retyped(haunted):
    def save(**typed):
        form = form_data(haunted.player.read(page), "name")
        assert haunted.player.post(page, {**form, **typed}).status_code == 302
        haunted.counter.refresh_from_db()
        return haunted.counter.name, haunted.counter.value

    page = url("edit_counter", haunted.ranil, haunted.counter.pk)
    assert save(value=9) == ("Vórga coins", 9)
    assert save(name="Odd coins") == ("Odd coins", 9)

    page = url("edit_sheet", haunted.ranil)
    names = list(haunted.ranil.items.values_list("name", flat=True))
    sheet = form_data(haunted.player.read(page), "ST")
    key = haunted.ranil.items.first().key
    assert haunted.player.post(page, {**sheet, f"item-{key}-quantity": 7}).status_code == 302
    assert haunted.ranil.items.first().quantity == 7
    assert list(haunted.ranil.items.values_list("name", flat=True)) == names

    sheet = form_data(haunted.player.read(page), "ST")
    haunted.ranil.items.filter(key=key).update(name="Vorga's other mail")
    for typed in ({f"item-{key}-name": "My mail"}, {f"item-{key}-remove": "on"}):
        clash = haunted.player.post(page, {**sheet, **typed}).text
        assert "someone's other mail" in text_of(clash) and not gives_away(clash)
    sheet = form_data(haunted.player.read(page), "ST")
    haunted.player.post(page, {**sheet, f"item-{key}-remove": "on"})
    assert not haunted.ranil.items.filter(key=key).exists()


def test_what_a_player_types_stands_wherever_it_goes_and_unmasks_nothing_else(table):
    editing = url("edit_sheet", table.ranil)
    table.record(table.ranil, Hit(5, "Dragon breath", past_vp=True))
    table.player.post(url("new_counter", table.ranil), {"name": "Dragon scale", "value": 1, "seen": "{}"})
    sheet = form_data(table.player.read(editing), "ST")
    key = table.ranil.items.first().key
    saved = table.player.post(editing, {**sheet, f"item-{key}-name": "Dragon tooth"}, headers=HTMX)
    assert "someone tooth" not in saved.text and table.ranil.items.first().name == "Dragon tooth"
    page = "".join(table.player.read(url(name, table.ranil)) for name in ("sheet", "edit_sheet", "changes"))
    assert "Added Dragon scale" in page and form_data(page, "ST")[f"item-{key}-name"] == ["Dragon tooth"]
    assert "someone breath" in page and "Dragon breath" not in page
    assert "someone scale" not in page and "someone tooth" not in page


def test_a_name_reads_true_once_its_owner_is_revealed(haunted):
    haunted.act("reveal", haunted.ambusher)
    assert "Mark of Vorga" in haunted.player.read(url("sheet", haunted.ranil))


def test_words_that_were_read_masked_cannot_be_stored(haunted):
    with masked_by(lambda: name_mask(Viewer(haunted.player.member))):
        item = Item.objects.filter(character=haunted.ranil).first()
        assert item.name == "someone's mail"
        with pytest.raises(RuntimeError), transaction.atomic():
            item.save()


def test_a_gm_is_warned_of_a_hidden_name_only_on_a_sheet_that_a_player_reads(haunted):
    def warning(text):
        return haunted.gm.post(url("names_given_away", haunted.ranil), {"text": text}).text

    assert warning("Born by the sea. " * 2000 + "Vorga is his aunt.").startswith("Players will read “Vorga”")
    assert warning("Ranil was born by the sea.") == ""
    haunted.set(haunted.ranil, player=None, shared=False)
    assert warning("Vorga is his aunt.") == ""
    haunted.set(haunted.ranil, shared=True)
    assert "Vorga" in warning("Vorga is his aunt.")


def test_a_gm_can_see_what_players_will_read(haunted):
    asked = haunted.url("players_read")
    assert haunted.gm.post(asked, {"text": "Vorga's knife"}).text == "Players will read: someone's knife"
    assert haunted.gm.post(asked, {"text": "A rock"}).text == ""
    for name in ("sheet", "new_counter", "new_effect", "record_health"):
        page = haunted.gm.read(url(name, haunted.ranil))
        assert parse(page).find(".//input[@data-masked]") is not None, name
