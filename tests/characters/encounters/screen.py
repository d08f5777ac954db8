from uuid import uuid4

from characters.encounters.newcomers import Newcomers
from characters.encounters.planning import operations as planning
from characters.models import Encounter
from tests.reading import form_data, parse, words
from tests.table import HTMX

AMBUSHER = "Dragon-Serpent Ambusher"
RANILS_TURN = "Round 1 Your turn: Lt. Ranil End my turn Lt. Ranil · acting Miri"


class Screen:
    """The GM's screen. With the reaction dice 3, 6 and 9, the order is Ranil, the ambusher, Miri."""

    def __init__(self, table, dice=(3, 9, 6), unready=None, **start):
        self.table = table
        everyone = [each.pk for each in (table.ranil, table.miri, table.ambusher)]
        plan = planning.plan(table.as_gm, "Ford", Newcomers(everyone))
        plan.combatants.filter(character=unready).update(unready=True)
        self.url = plan.get_absolute_url()
        page = table.gm.post(
            self.url, {**form_data(table.gm.read(self.url), "real_dice"), "real_dice": "on", **start}
        ).text
        for face in dice:
            page = table.gm.post(self.url, {**form_data(page, "real_dice"), "face_1": face}).text
        self.encounter = Encounter.objects.get()

    def post(self, action, **fields):
        return self.table.gm.post(f"{self.url}{action}/", {"request_id": uuid4(), **fields}, headers=HTMX).text

    def press(self, **button):
        return self.post("turn", **form_data(self.table.gm.read(self.url), "position"), **button)

    def undo(self):
        return self.press(undo=parse(self.table.gm.read(self.url)).find(".//*[@id='undo']").get("value"))

    @property
    def names(self):
        return [button.text for button in parse(self.table.gm.read(self.url)).findall(".//button[@name='picked']")]

    @property
    def position(self):
        self.encounter.refresh_from_db()
        return self.encounter.round, str(self.encounter.turn), self.encounter.campaign.clock


def watched(table):
    page = table.player.read(table.url("encounters"))
    return words(parse(page).find(".//*[@id='turn-order']")), parse(page).find(".//main").get("data-version")
