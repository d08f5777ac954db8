"""What making a character is like under any rules. Rolls are made and kept on the server."""

from functools import cached_property
from random import SystemRandom
from typing import Any, ClassVar

from django import forms
from django.db.models import QuerySet

from campaign.access import Viewer
from campaign.forms.fields import LineField
from characters import access
from characters.editor.character_forms import stat_fields
from characters.editor.preview import Preview
from characters.models import Character, StatRoll
from characters.roster import actions
from characters.sheet import Sheet, sheet_with_secrets
from rules.dice import Dice
from rules.energion.creation import Method
from rules.numbers import count


def method_field(methods: dict[Method, str], **kwargs: Any) -> forms.TypedChoiceField:
    choices = [(method.value, label) for method, label in methods.items()]
    return forms.TypedChoiceField(coerce=Method, choices=choices, initial=Method.ROLLED.value, **kwargs)


class Creation(forms.Form):
    """Changing one of the `starting_choices` starts the stats afresh, from the roll that was kept for it."""

    use_required_attribute = False
    stat_names: ClassVar[dict[str, str]]
    starting_choices: ClassVar[tuple[str, ...]] = ("method",)

    name = LineField(widget=forms.TextInput({"autofocus": True}))
    is_npc = forms.BooleanField(label="An NPC, hidden until you reveal it", required=False, initial=True)

    def __init__(self, viewer: Viewer, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.viewer = viewer
        self.fields.update(stat_fields(self.stat_names))
        self.prepare()
        if not viewer.is_gm:
            del self.fields["is_npc"]
        if not self.is_bound:
            latest = self.rolls.first()
            self.initial = {**{name: getattr(latest, name) for name in self.starting_choices if latest}, **self.initial}
            self.initial.update(self.starting_stats)

    def prepare(self) -> None:
        pass

    def unrolled_stats(self) -> dict[str, int]:
        raise NotImplementedError

    def roll_stats(self, dice: Dice) -> tuple[dict[str, int], int]:
        """The stats, and the pool that goes with them."""
        raise NotImplementedError

    def problems(self) -> dict[str, str]:
        raise NotImplementedError

    def columns(self) -> dict[str, Any]:
        """The new character's, beside its name and stats."""
        raise NotImplementedError

    def chosen(self, name: str) -> Any:
        """As typed if that can be read, and otherwise as the form began."""
        if name not in self.fields:
            return None
        typed = self.cleaned_data.get(name) if self.is_bound else None
        return self.get_initial_for_field(self.fields[name], name) if typed is None else typed

    @property
    def rolls(self) -> QuerySet[StatRoll]:
        return access.stat_rolls(self.viewer)

    @property
    def chosen_method(self) -> Method:
        return Method(self.chosen("method"))

    @cached_property
    def stat_roll(self) -> StatRoll | None:
        return self.rolls.filter(**self._start()).first()

    @property
    def needs_a_roll(self) -> bool:
        return self.chosen_method is not Method.TYPED and self.stat_roll is None

    @property
    def starting_stats(self) -> dict[str, int]:
        return self.unrolled_stats() | (self.stat_roll.stats if self.stat_roll else {})

    @cached_property
    def stats(self) -> dict[str, int]:
        return {stat: self.chosen(stat) or value for stat, value in self.starting_stats.items()}

    @property
    def preview(self) -> Preview:
        def sheet(stats: dict[str, int]) -> Sheet:
            return sheet_with_secrets(Character(campaign=self.viewer.campaign, stats=stats, **self.columns()), [], [])

        return Preview(sheet(self.stats), sheet(self.starting_stats))

    def roll(self) -> None:
        if self.chosen_method is not Method.TYPED:
            stats, pool = self.roll_stats(Dice(SystemRandom()))
            owner = {"campaign": self.viewer.campaign, "user": self.viewer.person}
            StatRoll.objects.create(stats=stats, pool=pool, **owner, **self._start())

    def clean(self) -> None:
        _ = self.stats  # Read before add_error takes a refused stat out of cleaned_data.
        if self.needs_a_roll:
            for stat in self.stat_names:
                self.errors.pop(stat, None)
            raise forms.ValidationError("Roll the dice first.")
        for stat, problem in self.problems().items():
            if stat not in self.errors:
                self.add_error(stat, problem)
        actions.check_room(self.viewer.campaign, 1)

    def save(self) -> Character:
        viewer, is_npc = self.viewer, self.cleaned_data.get("is_npc", False)
        character = viewer.campaign.characters.create(
            name=self.cleaned_data["name"],
            stats=self.stats,
            player=None if viewer.is_gm else viewer.member,
            is_npc=is_npc,
            hidden=is_npc,
            approved=viewer.is_gm,
            origin=self._origin(),
            **self.columns(),
        )
        self.rolls.delete()
        viewer.campaign.announce(secret=character.is_secret)
        return character

    def _start(self) -> dict[str, Any]:
        return {name: self.chosen(name) for name in self.starting_choices}

    def _origin(self) -> str:
        made = f"{self.viewer.person} rolled {count(self.rolls.count(), 'set')}"
        if self.stat_roll:
            return f"{self.chosen_method.capitalize()}. {made}, and kept {self.stat_roll}."
        return f"Typed in. {made}."
