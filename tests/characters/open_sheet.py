from tests.reading import form_data, parse, problems, text_of, words
from tests.table import HTMX, url


class OpenSheet:
    """A sheet open in someone's browser."""

    def __init__(self, person, character):
        self.person, self.character = person, character
        self.reply = person.read(url("edit_sheet", character))
        self.data = form_data(self.reply, "notes")

    def type(self, **fields):
        self.data.update(fields)
        return self

    def type_in(self, row, **fields):
        prefix = f"{type(row).__name__.lower()}-{row.key}"
        return self.type(**{f"{prefix}-{name}": value for name, value in fields.items()})

    def add(self, kind_of_row, **fields):
        blank = form_data(self.person.read(url("new_row", self.character, kind_of_row)), kind_of_row)
        [key] = blank.pop(kind_of_row)
        self.data.setdefault(kind_of_row, []).append(key)
        return self.type(**blank).type(**{f"{kind_of_row}-{key}-{name}": value for name, value in fields.items()})

    def recompute(self):
        return self._send("recompute")

    def save(self):
        self._send("edit_sheet")
        if parse(self.reply).find(".//form[@id='live']") is not None:
            self.data = form_data(self.reply, "notes")
        return self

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

    def _send(self, name):
        response = self.person.post(url(name, self.character), self.data, headers=HTMX)
        assert response.status_code == 200
        self.reply = response.text
        return self


def set_uses(person, character, row, **fields):
    """Fills in the page for a row's roll and armour."""
    kind = type(row).__name__.lower()
    address, prefix = url("uses", character, kind, row.key), f"{kind}-{row.key}"
    held = form_data(person.read(address), f"{prefix}-seen")
    return person.post(address, held | {f"{prefix}-{name}": value for name, value in fields.items()})
