"""A proposal as it would turn out if it were accepted now."""

from collections.abc import Mapping
from copy import copy
from typing import Any

from campaign.access import Viewer
from campaign.forms.editing import KEEP_THEIRS
from campaign.merging import fingerprint
from characters.access import CharacterAccess
from characters.editor.differences import in_words
from characters.editor.edits import WHOLE_ROW
from characters.editor.planning import Edited, PlannedSave
from characters.editor.proposing import edits_of
from characters.models import Character, Proposal

CHOICE = "keep-"


class Outlook:
    """What a proposal would change, for a GM. The character is left as it is, so several proposals may share one."""

    def __init__(self, viewer: Viewer, character: Character, proposal: Proposal) -> None:
        self.proposal = proposal
        self.character = character
        self._plan = PlannedSave(CharacterAccess(viewer, _twin(character)), *edits_of(proposal.asks, {}))

    @property
    def moved(self) -> list[tuple[str, str, str]]:
        """Each figure that it moves: its name, and what it shows before and after."""
        before = self._plan.saved_sheet.figures
        return [
            (figure.name, before[key].shown, figure.shown_with_unit)
            for key, figure in self._plan.sheet.figures.items()
            if key in before and before[key].shown != figure.shown
        ]

    @property
    def problems(self) -> list[str]:
        return list(dict.fromkeys(map(str, self._plan.problems.values())))

    @property
    def clashes(self) -> list[dict[str, Any]]:
        """Each is the context for forms/clash.html."""
        return [
            self._clash(edited, name)
            for edited in (self._plan.character, *self._plan.rows)
            for name in (*edited.fields, WHOLE_ROW)
            if edited.name_of(name) in self._plan.clashes
        ]

    def _clash(self, edited: Edited, name: str) -> dict[str, Any]:
        saved = self._plan.clashes[edited.name_of(name)]
        label = [str(edited.stored)] if edited.prefix else []
        if name != WHOLE_ROW:
            label.append(edited.fields[name].label(name))
        return {
            "label": ": ".join(label),
            "theirs": saved if name == WHOLE_ROW else in_words(edited.fields[name].box, saved),
            "choice_name": CHOICE + edited.name_of(name),
            "keep_mine": fingerprint(saved),
            "keep_theirs": KEEP_THEIRS,
        }


def choices_in(posted: Mapping[str, Any]) -> dict[str, str]:
    return {name.removeprefix(CHOICE): posted[name] for name in posted if name.startswith(CHOICE)}


def _twin(character: Character) -> Character:
    """A plan changes the character and the rows that it is given."""
    skills = list(map(copy, character.skill_rows))
    items = list(map(copy, character.item_rows))
    powers = list(map(copy, character.power_rows))
    twin = copy(character)
    twin.power_rows = powers
    twin.skill_rows = skills
    twin.item_rows = items
    return twin
