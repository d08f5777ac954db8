"""Run by test_adding_a_ruleset.py, in a process that has had Scuffle from its start."""

import json

from django.urls import reverse

from campaign.models import Campaign
from characters.printing import aids
from tests.characters.exchange.games import bring_in, export, export_campaign, import_campaign, twin_of
from tests.commands.test_releases import every_page
from tests.reading import form_data, parse, pdf_text, text_of, words
from tests.table import Person, url


def test_scuffle_is_played_from_a_new_campaign_to_its_files(db):
    gm = Person("Gwen", may_invite_newcomers=True, is_owner=True)

    def send(address, having, **changes):
        response = gm.post(address, {**form_data(gm.read(address), having), **changes})
        assert response.status_code == 302, text_of(response.text, "main")

    def vitals(character):
        return words(parse(gm.read(url("sheet", character))).find(".//*[@class='vitals']"))

    send(reverse("start_campaign"), "name", name="The Docks", ruleset_key="scuffle")
    campaign = Campaign.objects.get()
    send(reverse("create", args=[campaign.pk]), "brawn", name="Mags", brawn=6)
    mags = campaign.characters.get()
    assert (mags.stats, vitals(mags)) == ({"brawn": 6, "wits": 5}, "Grit 12 of 12")

    send(url("edit_sheet", mags), "brawn", brawn=8)
    send(url("record_health", mags), "points", points=7, cause="Bar stool")
    assert vitals(mags) == "Grit 9 of 16"
    assert "Fit again 1 January 1000, 15:00" in text_of(gm.read(url("sheet", mags)), "recovery")
    send(reverse("clock", args=[campaign.pk]), "amount", amount=150, unit="minutes")
    assert vitals(mags) == "Grit 11 of 16"
    assert mags.injuries.values_list("cause", "left").get() == ("Bar stool", 5)
    assert url("health_history", mags) in every_page(gm)

    paper = pdf_text(gm.get(url("sheet_pdf", mags)).content)
    assert all(each in paper for each in ("Mags", "Grit 11 of 16", "Bar stool"))
    assert "comes back each hour" in aids.reference_html(campaign, "A4")

    file = export(gm, mags)
    assert json.loads(file)["traits"] == {"brawn": 8, "wits": 5}
    [from_a_file] = bring_in(gm, twin_of(campaign, gm), file)
    from_a_campaign = import_campaign(gm, export_campaign(gm, campaign))[0].characters.get()
    mags.refresh_from_db()
    for copy in (from_a_file, from_a_campaign):
        assert (copy.stats, copy.health, vitals(copy)) == (mags.stats, mags.health, "Grit 11 of 16")
    roster = gm.get(reverse("export_roster", args=[campaign.pk])).content
    [from_a_row] = bring_in(gm, twin_of(campaign, gm), roster, "roster.csv")
    assert (from_a_row.name, from_a_row.stats) == ("Mags", mags.stats)
