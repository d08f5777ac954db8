"""A hero's text of powers becomes one power, and unsaved or proposed changes to it follow."""

import json
from typing import Any

from django.db import migrations
from django.http import QueryDict

KEY = "000000000001"
NAME = "Powers"
# What someone who saw a row before it had these columns would have seen in them.
CHOSEN = {"lasts_unit": "rounds", "reach": "target"}
BLANK = ("text", "healing", "cost", "paid_with", "effect", "effect_name", "lasts", "avoidance", "limbs")
NEW = CHOSEN | dict.fromkeys(BLANK, "")
NEW_COLUMNS = {"skill": NEW | {"next_level_cost": ""}, "item": NEW | {"price": "", "price_in": ""}}


def _power_as_seen(text: str, has_a_row: bool) -> dict[str, str]:
    older = {"chance": "", "damage": "", "damage_type": "bludgeoning", "penetration": "0"}
    return NEW | older | {"name": NAME if text or has_a_row else "", "level": "1", "text": text}


def _asks(asks: list[Any], has_a_row: bool) -> list[Any]:
    for ask in list(asks):
        if ask["kind"]:
            ask["seen"] |= NEW_COLUMNS[ask["kind"]]
        elif "powers" in ask["values"]:
            seen = _power_as_seen(ask["seen"].pop("powers"), has_a_row)
            values = {"text": ask["values"].pop("powers")} | ({} if seen["name"] else {"name": NAME})
            do = "change" if seen["name"] else "add"
            asks.append({"do": do, "kind": "power", "key": KEY, "values": values, "seen": seen})
    return asks


def _seen(boxes: QueryDict, name: str) -> dict[str, str]:
    """A draft holds whatever was posted."""
    try:
        return dict(json.loads(str(boxes.get(name))))
    except (ValueError, TypeError):
        return {}


def _boxes(encoded: str, has_a_row: bool) -> str:
    boxes = QueryDict(mutable=True)
    boxes.update(QueryDict(encoded))
    for kind, columns in NEW_COLUMNS.items():
        for key in boxes.getlist(kind):
            boxes[f"{kind}-{key}-seen"] = json.dumps(_seen(boxes, f"{kind}-{key}-seen") | columns)
            for name, value in CHOSEN.items():
                boxes[f"{kind}-{key}-{name}"] = value
    was = _seen(boxes, "seen").get("powers", "")
    typed = str(boxes.get("powers", was)).replace("\r\n", "\n").strip()
    if typed != was:
        seen = _power_as_seen(was, has_a_row)
        boxes["power"] = KEY
        for name, value in (seen | {"name": NAME, "text": typed, "rarer": "yes", "seen": json.dumps(seen)}).items():
            boxes[f"power-{KEY}-{name}"] = value
    return boxes.urlencode()


def powers_as_rows(apps: Any, schema_editor: Any) -> None:
    def all_of(model: str) -> Any:
        return apps.get_model("characters", model).objects.using(schema_editor.connection.alias)

    texts = dict(all_of("Character").exclude(old_powers="").values_list("pk", "old_powers"))
    powers = all_of("Power")
    powers.bulk_create([powers.model(character_id=pk, key=KEY, name=NAME, text=text) for pk, text in texts.items()])
    for proposal in all_of("Proposal"):
        proposal.asks = _asks(proposal.asks, proposal.character_id in texts)
        proposal.save(update_fields=["asks"])
    for draft in all_of("Draft"):
        draft.boxes = _boxes(draft.boxes, draft.character_id in texts)
        draft.save(update_fields=["boxes"])


class Migration(migrations.Migration):
    dependencies = [("characters", "0021_powers_and_uses")]

    operations = [migrations.RunPython(powers_as_rows)]
