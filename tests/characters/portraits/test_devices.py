from uuid import UUID
from xml.etree import ElementTree

from characters.portraits.devices.arms import arms_from, lots_of
from tests.reading import parse, picture
from tests.table import url

MANY = [arms_from(lots_of(UUID(int=number))) for number in range(1000)]


def luminance(colour):
    channels = (((each / 255 + 0.055) / 1.055) ** 2.4 for each in bytes.fromhex(colour[1:]))
    return sum(weight * channel for weight, channel in zip((0.2126, 0.7152, 0.0722), channels, strict=True))


def test_whatever_lies_on_the_field_stands_out_from_it_in_grey():
    for arms in MANY:
        for tincture in (arms.ordinary_tincture, arms.charge_tincture):
            dark, light = sorted(map(luminance, (arms.field_tincture, tincture)))
            assert (light + 0.05) / (dark + 0.05) > 4


def test_few_in_a_thousand_bear_the_same_arms():
    assert len(set(MANY)) > 900


def test_arms_outlast_a_new_name_and_give_way_to_a_portrait(table):
    def face():
        return table.player.get(parse(table.player.read("/")).find(".//img").get("src"))

    before = face()
    assert ElementTree.fromstring(before.content).tag.endswith("svg") and "Ranil" not in before.text
    table.set(table.ranil, name="Captain Ranil")
    assert face().content == before.content
    table.player.post(url("change_portrait", table.ranil), {"picture": picture()})
    assert face()["Content-Type"] == "image/jpeg"
