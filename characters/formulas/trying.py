"""What a formula box shows as someone types: names that fit, and the result for a real character."""

import re
from collections.abc import Callable
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse

from campaign import access as campaign_access
from campaign.access import Viewer
from campaign.forms.fields import DiceField, FormulaField
from characters import access
from characters.access import CharacterAccess
from characters.sheet import Sheet, sheet_for
from rules import limits
from rules.formulas.checks import check_names, known_names, known_targets
from rules.formulas.parsing import FUNCTIONS, parse
from rules.formulas.renaming import bracketed, written
from rules.formulas.tree import FormulaError, folded
from rules.formulas.workings import dice_to_throw, least_and_most
from rules.numbers import show

# Gives the sheet as the viewer's unsaved typing would make it.
Drafted = Callable[[CharacterAccess], Sheet]
MOST_SUGGESTED = 6
_UNFINISHED_NAME = re.compile(r"(?:\b[^\W\d]\w*)?\[[^\]]*\Z|\b[^\W\d]\w*\Z")


class Question(forms.Form):
    """A formula as it is being typed. `before` is the text up to the caret, and `level` that of its row."""

    formula = forms.CharField(required=False, strip=False)
    before = forms.CharField(required=False, strip=False, max_length=limits.FORMULA_LENGTH)
    kind = forms.CharField(required=False)
    character = forms.UUIDField(required=False)
    draft = forms.BooleanField(required=False)
    level = forms.IntegerField(required=False, min_value=0, max_value=limits.SKILL_LEVEL)


def try_formula(request: HttpRequest, campaign_id: UUID, drafted: Drafted) -> HttpResponse:
    """It reads the sheet as the viewer may know it, so no formula can tell a player more than their sheet does."""
    viewer = campaign_access.viewer(request, campaign_id)
    question = Question(request.GET)
    # A part that is at fault is left out, and the rest is answered.
    question.is_valid()
    asked = question.cleaned_data
    if asked.get("kind") == "targets":
        return JsonResponse({"targets": list(known_targets(viewer.campaign.ruleset, viewer.campaign.house).items())})
    character_id = asked.get("character")
    character_access = access.editable(viewer, character_id, patterns=True) if character_id else None
    if character_access is None:
        sheet = _an_example(viewer)
    else:
        sheet = drafted(character_access) if asked.get("draft") else character_access.sheet()
    if asked.get("kind") == "payer":
        return JsonResponse(_payers(character_access, sheet, asked.get("formula", "")))
    if asked.get("kind") == "amount":
        sheet = sheet.unaffected
    level = asked.get("level")
    unfinished = _UNFINISHED_NAME.search(asked.get("before", ""))
    begun = unfinished[0] if unfinished else ""
    answer = {"begun": begun, "names": _suggestions(sheet, begun, level is not None) if begun else []}
    try:
        result = _result(sheet, asked.get("formula", ""), asked.get("kind") == "dice", level)
    except FormulaError as error:
        return JsonResponse({**answer, "error": str(error)})
    return JsonResponse({**answer, "result": result})


def _payers(character_access: CharacterAccess | None, sheet: Sheet, typed: str) -> dict[str, Any]:
    """Their counters and items, for the box that says what a use is paid with."""
    if character_access is None:
        return {"begun": "", "names": [], "result": ""}
    held = [each.name for each in (*character_access.character.counter_rows, *sheet.character.items)]
    names = [name for name in dict.fromkeys(held) if folded(typed) in folded(name) != folded(typed)]
    is_lacking = typed.strip() and not names and folded(typed) not in map(folded, held)
    result = f"{sheet.name} has no counter or item of that name." if is_lacking else ""
    return {"begun": typed, "names": names[:MOST_SUGGESTED], "result": result}


def _an_example(viewer: Viewer) -> Sheet:
    people = access.known(viewer).filter(is_object=False, retired=False).order_by("is_npc", "name")
    if viewer.is_gm and (first := people.first()):
        return sheet_for(viewer, first)
    ruleset = viewer.campaign.ruleset
    return Sheet("an average character", ruleset, viewer.campaign.house, ruleset.specimen, ruleset.wounds.state_type())


def _suggestions(sheet: Sheet, begun: str, has_a_level: bool) -> list[str]:
    skills = sheet.character.skills
    names = [
        *(["Level"] if has_a_level else []),
        *map(written, sheet.scope.names),
        *(f"Level{bracketed(skill.name)}" for skill in skills),
        *(f"Chance{bracketed(skill.name)}" for skill in skills if skill.roll and skill.roll.chance),
        *(f"{function}(" for function in FUNCTIONS),
    ]
    start = folded(begun.removeprefix("["))
    first = [name for name in names if folded(name.removeprefix("[")).startswith(start)]
    first.sort(key=len)
    by_its_skill = [name for name in names if f"[{start}" in folded(name)]
    return [name for name in dict.fromkeys((*first, *by_its_skill)) if name != begun][:MOST_SUGGESTED]


def _result(sheet: Sheet, typed: str, has_dice: bool, level: int | None) -> str:
    """Blank for a plain number, which needs no explaining."""
    text = (DiceField() if has_dice else FormulaField()).read(" ".join(typed.split()))
    if not text:
        return ""
    check_names(text, known_names(sheet.ruleset, sheet.house), has_a_level=level is not None)
    formula = parse(text, dice=has_dice)
    whose = f"For {sheet.name}: " if formula.references else ""
    if formula.root.dice:
        read = sheet.scope.reader(level)
        least, most = least_and_most(formula, read)
        return f"{whose}{dice_to_throw(formula, read)}, from {show(least)} to {show(most)}"
    figure = sheet.scope.figure(formula, "Result", level)
    remarks = dict.fromkeys(sheet.scope.look_up(leaf, level).remark for leaf in formula.references)
    is_as_typed = figure.shown == text.replace("-", "−").removeprefix("+")
    return "" if is_as_typed else "; ".join(filter(None, (whose + figure.shown, *remarks)))
