"""Writes the sample files of the present format. Once that format is released, they must never be written again.

pytest tests/characters/exchange/samples.py
"""

from characters import example
from characters.exchange.format.schema import FORMAT
from tests.characters.exchange.games import export, export_campaign
from tests.program import DATA
from tests.reading import picture
from tests.table import Person, url


def test_write_the_samples(db):
    gm = Person("gm")
    campaign = example.load(gm.user, Person("ranil").user, Person("miri").user)
    ranil = campaign.characters.get(name="Lt. Ranil")
    assert gm.post(url("change_portrait", ranil), {"picture": picture()}).status_code == 302
    (DATA / f"format-{FORMAT}-character.json").write_bytes(export(gm, ranil))
    (DATA / f"format-{FORMAT}-campaign.jsonl").write_bytes(export_campaign(gm, campaign))
