from characters.editor.row_forms import IN_A_LINE
from characters.editor.sheet_forms import BLANK_KEY
from characters.models.library import ROW_KINDS
from characters.models.rows import new_row_key
from tests.reading import fields_of, form_data, parse, problems, text_of, words
from tests.table import HTMX, url


class OpenSheet:
    """A sheet open in someone's browser."""

    def __init__(self, person, character):
        self.person, self.character = person, character
        self.reply = person.read(url("edit_sheet", character))
        self.data = self._boxes()
        self.page = self.reply

    def type(self, **fields):
        self.data.update(fields)
        return self

    def type_in(self, row, **fields):
        return self._type_in(type(row).__name__.lower(), row.key, fields)

    def add(self, kind_of_row, /, **fields):
        key = new_row_key()
        blank = fields_of(parse(self.page).find(f".//*[@id='blank-{kind_of_row}']"))
        self._take({name.replace(BLANK_KEY, key): value for name, value in blank.items()} | {kind_of_row: [key]})
        return self._type_in(kind_of_row, key, fields)

    def paste(self, kind, text, picked=None):
        asked = {"list": text, "entry": picked.pk if picked else ""}
        self.reply = self.person.post(url("add_list", self.character, kind), asked, headers=HTMX).text
        return self._take(fields_of(parse(self.reply)))

    def recompute(self):
        return self._send("recompute", new_to_keep="yes")

    def save(self):
        """As with Ctrl+S, which stays on the page."""
        self._send("edit_sheet", stay="")
        if parse(self.reply).find(".//form[@id='live']") is not None:
            self.data = self._boxes()
        return self

    def _boxes(self):
        boxes = {name: value for name, value in form_data(self.reply, "notes").items() if BLANK_KEY not in name}
        return boxes | {kind: [key for key in boxes[kind] if key != BLANK_KEY] for kind in ROW_KINDS if kind in boxes}

    def _take(self, boxes):
        keys = {kind: self.data.get(kind, []) + boxes[kind] for kind in ROW_KINDS if kind in boxes}
        return self.type(**boxes | keys)

    def _type_in(self, kind, key, fields):
        """The row is opened first, if any of these is among its rarer boxes."""
        prefix = f"{kind}-{key}"
        if fields.keys() - {*IN_A_LINE[kind], "remove"} and f"{prefix}-rarer" not in self.data:
            asked = {"seen": self.data[f"{prefix}-seen"]}
            self._take(fields_of(parse(self.person.post(url("open_row", self.character, kind, key), asked).text)))
        return self.type(**{f"{prefix}-{name}": value for name, value in fields.items()})

    def choose(self, whose):
        """Settles every clash that is shown, for "mine" or "theirs"."""
        for clash in self._clashes():
            theirs, mine = clash.iter("input")
            self.data[mine.get("name")] = {"mine": mine, "theirs": theirs}[whose].get("value")
        return self

    @property
    def clashes(self):
        return [words(clash.find("div")) for clash in self._clashes()]

    def _clashes(self):
        return parse(self.reply).findall(".//fieldset[@class='clash']")

    @property
    def problems(self):
        return {name.rsplit("-", 1)[-1]: message for name, message in problems(self.reply).items()}

    def shows(self, element_id):
        return text_of(self.reply, element_id)

    def _send(self, name, **more):
        response = self.person.post(url(name, self.character), self.data | more, headers=HTMX)
        assert response.status_code == 200
        self.reply = response.text
        return self


def set_uses(person, character, row, **fields):
    """Saves a row's roll and armour."""
    return OpenSheet(person, character).type_in(row, **fields).save()
