"""A record's keys as words in a cell, such as `worn, protection 4, covers body + left arm`."""

import json
import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from campaign.forms.amounts import amounts_in
from campaign.merging import comparable
from rules.numbers import in_full

IN_QUOTES = r'"(?:[^"\\]|\\.)*+"'
# A comma between two digits is part of a number.
_DETAIL = re.compile(rf"(?:{IN_QUOTES}|(?<=\d),(?=\d)|[^,])+")
_SHORT = {"encumbrance_factor": "factor", "maneuver_factor": "maneuver"}


def _label(key: str) -> str:
    return _SHORT.get(key, key.replace("_", " "))


def write(keys: Mapping[str, Any]) -> list[str]:
    return [_written(_label(key), value) for key, value in keys.items()]


def _written(label: str, value: Any) -> str:
    match value:
        case bool():
            return label if value else f"not {label}"
        case int() | Decimal():
            return f"{label} {in_full(value)}"
        case dict():
            value = comparable(value)
        case list():
            return f"{label} {' + '.join(each.replace('_', ' ') for each in value)}"
    is_plain = re.fullmatch(r'[^,;()"\n]+', value)
    return f"{label} {value if is_plain else json.dumps(value, ensure_ascii=False)}"


def split(text: str) -> list[str]:
    return [detail.strip() for detail in _DETAIL.findall(text) if detail.strip()]


def read(details: list[str], defaults: Mapping[str, Any]) -> dict[str, Any]:
    """`defaults` has each key that may be there, and shows its type. Raises ValueError for any other."""
    longest_first = sorted(defaults, key=lambda key: -len(_label(key)))
    return dict(_read(detail, longest_first, defaults) for detail in details)


def _read(detail: str, keys: list[str], defaults: Mapping[str, Any]) -> tuple[str, Any]:
    for key in keys:
        label = _label(key).lower()
        if isinstance(defaults[key], bool):
            if detail.lower() in (label, f"not {label}"):
                return key, detail.lower() == label
        elif detail.lower().startswith(f"{label} "):
            value = detail[len(label) :].strip()
            if isinstance(defaults[key], list):
                return key, [each.lower().replace(" ", "_") for each in re.split(r"\s*[+&/]\s*| and ", value)]
            text = json.loads(value) if re.fullmatch(IN_QUOTES, value) else re.sub(r"^(\d+) ?%$", r"\1", value)
            return key, dict(amounts_in(text)) if isinstance(defaults[key], dict) else text
    raise ValueError(f"“{detail[:40]}” does not begin with one of {', '.join(map(_label, defaults))}")
