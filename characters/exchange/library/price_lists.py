"""A price list, a spell list or a list of skills, as entries for the library. What has no column is kept as words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from django import forms

from campaign.forms.fields import FormulaField, checked
from campaign.models.name_keys import name_key
from campaign.refusals import BadValue
from characters.editor.skill_kinds import suggested_kind
from characters.editor.weapon_types import suggested_type
from characters.exchange.format.reading import BadFile
from characters.exchange.format.values import match
from characters.exchange.library.headers import Title, kind_under, known_among, titles_in
from characters.exchange.spreadsheet import cells
from characters.exchange.spreadsheet.grid import WIDEST, worksheets_in
from characters.exchange.spreadsheet.questions import Question, Questions, Topic
from characters.lists import KILOGRAMS
from characters.models.counters import COIN_OF, COINS
from characters.models.library import Kind, Values, columns_of
from characters.names import listed
from rules import calendar, limits, numbers
from rules.formulas.checks import check_names
from rules.skills import SkillKind

_KINDS = {Kind.ITEM.value: "Items", Kind.POWER.value: "Spells or powers", Kind.SKILL.value: "Skills"}
_NAMESAKES = {"all": "Keep them all, numbered", "first": "Only the first of each", "last": "Only the last of each"}
_DICE = r"\d*d\d+(?: ?[-+] ?\d+)?"
_AMOUNT = re.compile(r"(\$?) ?(\d[\d.,]*(?: \d{3}\b)*|\.\d+) ?([^\W\d]*)\.?[ ,]*")
_WEIGHT = re.compile(rf"(?:(?:(\d+) )?(\d+)[/⁄]([1-9]\d*)|([\d.,]+)) ?(?:({'|'.join(KILOGRAMS)})s?\.?)?")
_DAMAGE_TYPES = {"penetrating": "penetrating piercing slashing cutting impaling p s", "bludgeoning": "bludgeoning b"}
_DAMAGE_TYPE_OF = {word: kind for kind, words in _DAMAGE_TYPES.items() for word in words.split()}


@dataclass
class ListedEntry:
    """`given` is what its cells say, and `guessed` what its name and words suggest. `asides` had no column."""

    kind: str
    section: str
    given: Values = field(default_factory=dict)
    guessed: Values = field(default_factory=dict)
    asides: list[str] = field(default_factory=list)

    def over(self, stored: Values) -> Values:
        """A list of prices must not wipe the rolls of the entries that it names."""
        values = (stored or self.guessed) | self.given
        text = values.get("text", "")
        asides = [f"{self.section}.", *self.asides] if self.section and not stored else self.asides
        return values | {"text": "\n".join([text, *(each for each in asides if each not in text)]).strip()}


class PriceList:
    """Read under the answers given so far. Every worksheet counts, and a later header starts another list.

    `money` has the counters that the library's prices are in, the usual one first. Formulas may use `names`.
    """

    def __init__(
        self, filename: str, content: bytes, answers: Mapping[str, str], money: Iterable[str], names: list[str]
    ) -> None:
        self.questions = Questions(answers)
        self._names = names
        self.unread: list[str] = []
        self._money = list(dict.fromkeys([*money, *COINS]))
        entries: list[ListedEntry] = []
        for worksheet, rows in worksheets_in(filename, content, known_among, "Item and Cost, or Spell and EP"):
            for entry in self._entries(worksheet, rows):
                entries.append(entry)
                if len(entries) > limits.LIBRARY:
                    raise BadFile(f"the limit is {limits.LIBRARY:,} entries in a library")
        if not entries:
            raise BadFile("there is nothing under the header; give each thing a row")
        self.entries = self._without_namesakes(entries)

    def _ask(self, text: str, choices: Mapping[str, str], likely: str, topic: Topic = Topic.LIST, of: str = "") -> str:
        remedy = f"{text} Import the list in parts"
        return self.questions.ask(Question(topic, of or text, self._row, text, choices, likely, remedy))

    def _entries(self, worksheet: str, rows: Iterable[list[str]]) -> Iterator[ListedEntry]:
        titles: list[Title] = []
        section = ""
        for self._row, row in enumerate(rows, 1):
            texts = [cells.as_typed(cell).strip() for cell in row[:WIDEST]]
            filled = [text for text in texts if text]
            place = f"row {self._row} of “{worksheet}”" if worksheet else f"row {self._row}"
            if not (titles and re.search(r"\d", "".join(texts))) and known_among(texts) >= 2:
                titles = self._header(texts, place)
                section = ""
            elif not titles or not filled or cells.is_a_total(texts):
                continue
            elif len(filled) == 1 and self._is_a_heading(filled[0]):
                section = filled[0].rstrip(":.")
            else:
                yield self._entry(place, titles, texts, section)

    def _header(self, texts: list[str], place: str) -> list[Title]:
        titles = titles_in(texts)
        likely, is_sure = kind_under(titles)
        self._kind = (
            likely if is_sure else self._ask(f"What is listed under {place}?", _KINDS, likely) or Kind.ITEM.value
        )
        if not any(title.column == "name" for title in titles):
            # Such as "Provisions, Cost, Weight".
            first = next(place for place, title in enumerate(titles) if title.written)
            first -= bool(first and titles[first].column)
            if titles[first].column:
                raise BadFile(f"{place}: the header needs a column for Name")
            titles[first] = Title(titles[first].written, "name")
        return titles

    def _is_a_heading(self, text: str) -> bool:
        return self._ask(text[:120], {"heading": "A heading", "entry": "An entry"}, "heading", Topic.HEADING) != "entry"

    def _entry(self, place: str, titles: list[Title], texts: list[str], section: str) -> ListedEntry:
        entry = ListedEntry(self._kind, section)
        if any(texts[len(titles) :]):
            raise BadFile(f"{place}: it has more cells than the header; put quotes round a cell that holds a comma")
        for title, text in zip(titles, texts, strict=False):
            if cells.says_nothing(text):
                continue
            try:
                read = self._read(title, text, entry)
                entry.given |= {name: self._checked(name, value) for name, value in read.items()}
            except (ValueError, BadValue) as error:
                if title.column in ("name", "text"):
                    raise BadFile(f"{place}: {title.written}: {error}") from error
                self.unread.append(f"{place}, {title.written} “{text[:40]}”")
                read = {}
            if not read:
                entry.asides.append(f"{title.written}: {text}" if title.written else text)
        if "name" not in entry.given:
            raise BadFile(f"{place}: it has no name; give it one, or take the row out")
        self._guess(entry)
        return entry

    def _checked(self, column: str, value: Any) -> Any:
        box = columns_of(self._kind)[column].box
        value = checked(column, box, value)
        if isinstance(box, FormulaField):
            # A word such as "varies" reads as a name.
            check_names(value, self._names, has_a_level=self._kind != Kind.ITEM)
        return value

    def _read(self, title: Title, text: str, entry: ListedEntry) -> Values:
        """Nothing, if the cell is to be kept as words. Raises ValueError if it should have been more."""
        plain = " ".join(unicodedata.normalize("NFKC", re.sub("(?=[¼-¾⅐-⅞])", " ", cells.number(text))).lower().split())
        box = each.box if (each := columns_of(self._kind).get(title.column)) else None
        match title.column, self._kind:
            case "name" | "text", _:
                return {title.column: text}
            case "cost", Kind.ITEM:
                return self._price(plain, title.unit)
            case "cost", Kind.SKILL:
                return {"next_level_cost": text}
            case "cost" | "ep" | "points", _:
                return self._cost(title, text)
            case "weight", Kind.ITEM:
                return {"weight": self._kilograms(plain, title.unit)}
            case "damage", _:
                found = re.fullmatch(rf"({_DICE})[ ,]*\(?([a-z]+)\)?", plain)
                if found and found[2] in _DAMAGE_TYPE_OF:
                    return {"damage": found[1], "damage_type": _DAMAGE_TYPE_OF[found[2]]}
                entry.guessed |= _dice_in(f"{plain} damage")
                return {} if found else {"damage": text}
            case "kind" | "damage_type", _ if plain in _DAMAGE_TYPE_OF:
                return {"damage_type": _DAMAGE_TYPE_OF[plain]}
            case "range", _:
                is_an_area = re.search("radius|cone|area|burst", plain)
                entry.guessed["reach"] = "area" if is_an_area else "self" if plain in ("self", "caster") else "target"
            case "duration", _:
                found = re.fullmatch(r"(\d+) ?(sec|r|min|h|d)(?:ond|ound|nd|ute|our|r|ay)?s?\.?", plain)
                if found:
                    unit = next(unit for unit in calendar.UNITS if unit.startswith(found[2]))
                    return {"lasts": found[1], "lasts_unit": unit}
            case _ if isinstance(box, forms.BooleanField):
                return {title.column: cells.yes_or_no(text)}
            case _ if isinstance(box, forms.ChoiceField):
                choices: Any = box.choices
                return {title.column: match(text, dict(choices))}
            case _ if box:
                return {title.column: re.sub(r"(?<=\d)(?:st|nd|rd|th)$", "", cells.number(text))}
        return {}

    def _price(self, text: str, unit: str) -> Values:
        """Such as "5 sp" or "1 gp 5 sp". A price is a whole number of one counter."""
        if text == "free":
            return {"price": 0}
        if _AMOUNT.sub("", text):
            raise ValueError
        prices = [self._coins(amount, word or sign or unit) for sign, amount, word in _AMOUNT.findall(text)]
        [counter] = {counter for _, counter in prices}
        return {"price": sum(amount for amount, _ in prices), "price_in": counter}

    def _coins(self, written: str, word: str) -> tuple[Decimal, str]:
        if re.fullmatch(r"[1-9]\d{0,2}(?:\.\d{3})+", written):
            # Nobody prices a thing in thousandths of a coin.
            written = written.replace(".", "")
        amount = numbers.read(written, whole=not re.search(r"[.,]\d\d?$", written))
        usual = self._money[0]
        if not word:
            counters = {each: each for each in self._money}
            return amount, self._ask("What are prices that name no coin paid in?", counters, usual) or usual
        coin = COIN_OF.get(word, word.capitalize())
        if coin == usual:
            return amount, coin
        choices = {"own": f"A counter named {coin}"} | {
            str(n): f"{usual}, at {n} for one" for n in (1, 10, 12, 20, 100)
        }
        rate = self._ask(f"What are prices in “{word[:20]}” paid in?", choices, "own")
        return (amount * int(rate), usual) if rate.isdecimal() else (amount, coin)

    def _cost(self, title: Title, text: str) -> Values:
        found = re.fullmatch(r"(\d+) ?([^\W\d][\w ]+)", text)
        amount, unit = found.groups() if found else (text, title.unit)
        if title.column == "points":
            unit = re.sub("(?i) cost$", "", title.written)
        return {"cost": amount, "paid_with": "" if unit.lower() in ("", "ep") else unit[0].upper() + unit[1:]}

    def _kilograms(self, text: str, unit: str) -> Decimal:
        if not (found := _WEIGHT.fullmatch(text[:40])):
            raise ValueError
        whole, above, below, decimal, own_unit = found.groups()
        amount = numbers.read(decimal) if decimal else int(whole or 0) + Decimal(above) / int(below)
        unit = own_unit or unit.removesuffix("s")
        if unit not in KILOGRAMS and amount:
            unit = self._ask("What are weights that name no unit measured in?", {"kg": "Kilograms", "lb": "Pounds"}, "")
        return Decimal(f"{amount * Decimal(KILOGRAMS.get(unit, 1)):.{limits.WEIGHT_DECIMALS}f}")

    def _guess(self, entry: ListedEntry) -> None:
        name = entry.given["name"]
        if entry.kind == Kind.POWER:
            entry.guessed |= _dice_in(" ".join(entry.given.get("text", "").lower().split()))
        if "damage" in entry.given:
            entry.guessed |= suggested_type(name)
        if "lasts" in entry.given:
            entry.guessed["effect_name"] = name
        if entry.given.get("protection"):
            entry.guessed |= {"worn": True, "covers": ["body"]}
        if entry.kind == Kind.SKILL and "kind" not in entry.given:
            kinds = {kind.value: kind.capitalize() for kind in SkillKind}
            kind = self._ask(name, kinds, suggested_kind(name), Topic.SKILL)
            entry.guessed["kind"] = kind or SkillKind.OTHER.value

    def _without_namesakes(self, entries: list[ListedEntry]) -> list[ListedEntry]:
        by_name: dict[tuple[str, str], list[ListedEntry]] = {}
        for entry in entries:
            by_name.setdefault((entry.kind, name_key(entry.given["name"])), []).append(entry)
        if not (repeats := [same for same in by_name.values() if len(same) > 1]):
            return entries
        text = (
            f"More than one row has the name {listed([same[0].given['name'] for same in repeats])}. Which are wanted?"
        )
        answer = self._ask(text, _NAMESAKES, "all", Topic.NAMESAKES, of="namesakes")
        if answer in ("first", "last"):
            return [same[0 if answer == "first" else -1] for same in by_name.values()]
        for same in repeats:
            for number, entry in enumerate(same[1:], 2):
                entry.given["name"] += f" ({number})"
        return entries


def _dice_in(words: str) -> Values:
    """From such as "Heals 2d4" or "3d6 fire damage"."""
    healing = re.search(rf"\b(?:heals?|cures?|restores?) ({_DICE})", words)
    damage = re.search(rf"\b({_DICE}) (?:[a-z]+ ){{0,2}}(?:damage|dmg)", words)
    return {column: found[1] for column, found in (("healing", healing), ("damage", damage)) if found}
