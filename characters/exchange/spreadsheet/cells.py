"""One value in a cell, as people and spreadsheets write it, and text that must not be taken for a formula."""

import re
from decimal import Decimal

from characters.exchange.format.values import quoted
from characters.exchange.spreadsheet.columns import letters
from rules import numbers

METRES_IN = {"cm": Decimal("0.01"), "in": Decimal("0.0254"), "ft": Decimal("0.3048"), "m": Decimal(1)}
# From here up, a height with no unit may well be in feet, inches or centimetres.
DOUBTFUL_HEIGHT = 4

_NOTHING = {"", "-", "--", "---", "–", "—", "none", "n/a", "na", "nil", "null"}
_YES = {"yes", "y", "x", "true", "t", "on", "1", "×", "✓", "✔", "☑", "npc"}
_NO = {"no", "n", "false", "f", "off", "0", "☐", "pc"}
_FAILED_FORMULA = re.compile(r"#(?:N/A|NAME\?|(?:REF|VALUE|NUM|NULL|DIV/0|SPILL|CALC|ERROR)!)|Err:\d{3}")
_WITH_AN_EXPONENT = re.compile(r"[-+]?\d{1,20}(?:[.,]\d{1,20})?e[-+]?\d{1,2}", re.IGNORECASE)
_UNITS = {
    "cm": r"cm|centimet(?:re|er)s?",
    "in": r"in|inch|inches|[\"″”]|''",
    "ft": r"ft|foot|feet|['′’]",
    "m": r"m|met(?:re|er)s?",
}
_FEET_AND_INCHES = re.compile(rf"(\d\d?) ?(?:{_UNITS['ft']})[ ,.]*(\d\d?(?:\.\d)?) ?(?:{_UNITS['in']})?\.?")

_INVISIBLE = "\N{ZERO WIDTH SPACE}"
# A spreadsheet that expects another separator starts a new cell after any of these, quotes or no quotes.
_SEPARATOR = r"[,;\t\r\n]"
_FORMULA = rf"""(?=['" {_INVISIBLE}]{{0,200}}[-=+@＝＋－＠])"""


def disarmed(text: str) -> str:
    """At the start of a cell, the apostrophe that spreadsheets know. Further on, a mark that nobody sees."""
    return re.sub(f"^{_FORMULA}", "'", re.sub(f"(?<={_SEPARATOR}){_FORMULA}", _INVISIBLE, text))


def as_typed(text: str) -> str:
    return re.sub(f"(^|{_SEPARATOR})['{_INVISIBLE}]{_FORMULA}", r"\1", text)


def says_nothing(cell: str) -> bool:
    return cell.strip().lower() in _NOTHING


def is_a_total(texts: list[str]) -> bool:
    """Its only word is one such as "Total"."""
    words = [letters(text) for text in texts if any(map(str.isalpha, text))]
    return len(words) == 1 and words[0].removeprefix("party").removesuffix("s") in ("total", "sum", "average", "avg")


def check_for_a_failed_formula(cell: str) -> None:
    if _FAILED_FORMULA.fullmatch(cell.strip()):
        raise ValueError(f"its formula gives {cell.strip()}; mend that in the spreadsheet")


def is_yes(cell: str) -> bool:
    return cell.strip().lower() in _YES


def yes_or_no(cell: str) -> bool:
    if is_yes(cell) or says_nothing(cell) or cell.strip().lower() in _NO:
        return is_yes(cell)
    raise ValueError(f"{quoted(cell.strip())} is neither yes nor no")


def number(cell: str) -> str:
    """Without a spreadsheet's own notation. The character file judges the rest."""
    text = cell.strip().removeprefix("'")
    return numbers.in_full(Decimal(text.replace(",", "."))) if _WITH_AN_EXPONENT.fullmatch(text) else text


def unit_of(text: str) -> tuple[str, str]:
    """The text without the unit of length at its end, and that unit, if it has one."""
    for unit, names in _UNITS.items():
        if found := re.fullmatch(rf"(.*[^a-z])(?:{names})[.)\]]?", text[:100].strip().lower()):
            return found[1].strip(), unit
    return text, ""


def length(cell: str) -> tuple[Decimal, str]:
    """Its number and its unit, which is empty if the cell gives none."""
    if found := _FEET_AND_INCHES.fullmatch(cell.strip().lower()):
        return 12 * Decimal(found[1]) + Decimal(found[2]), "in"
    amount, unit = unit_of(cell)
    try:
        return numbers.read(number(amount)), unit
    except ValueError as error:
        raise ValueError(f"{quoted(cell.strip())} cannot be read. Write it like 1.8 m, 180 cm or 5 ft 11 in") from error
