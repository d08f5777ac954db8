"""What Amend shows of a wound, and may change."""

from typing import Any

from rules.health import Wound


def amendable(wound: Wound) -> dict[str, Any]:
    """By the names that `AmendWound` gives them."""
    same_name = ("cause", "taken_at", "injury", "permanent", "deadly")
    return {"points": wound.left} | {name: getattr(wound, name) for name in same_name}
