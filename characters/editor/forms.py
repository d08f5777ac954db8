"""What the forms of a sheet share, and the forms for its skills and items."""

from typing import Any, ClassVar

from django import forms

from campaign.forms.fields import LineField, NumberField
from characters import access
from characters.models import Item, Skill
from rules import limits
from rules.numbers import in_full
from rules.skills import SkillKind


class PartOfASheet(forms.Form):
    """Each field stands for one stored value. The form checks what was typed; `editing` decides what is saved."""

    use_required_attribute = False

    def __init__(self, stored: Any, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.stored = stored
        self.choose_fields()
        self.initial = {name: self.read(name) for name in self.fields}

    def choose_fields(self) -> None:
        pass

    def may_change(self, name: str) -> bool:
        raise NotImplementedError

    def read(self, name: str) -> Any:
        return getattr(self.stored, name)

    def write(self, name: str, value: Any) -> str:
        """Returns the column that changed."""
        setattr(self.stored, name, value)
        return name


class RowForm(PartOfASheet):
    kind_name: ClassVar[str]
    model: ClassVar[type[Skill] | type[Item]]
    limit: ClassVar[int]

    name = LineField()
    remove = forms.BooleanField(required=False)

    def __init__(self, is_open: bool, stored: Skill | Item, *args: Any) -> None:
        super().__init__(stored, *args, prefix=self.prefix_for(stored))
        self.is_open = is_open

    @classmethod
    def prefix_for(cls, stored: Skill | Item) -> str:
        return f"{cls.kind_name}-{stored.key}"

    @staticmethod
    def is_open_to(opened: access.CharacterAccess) -> bool:
        return opened.may_edit

    @staticmethod
    def read_from(stored: Skill | Item, name: str) -> Any:
        return False if name == "remove" else getattr(stored, name)

    def may_change(self, name: str) -> bool:
        return self.is_open

    def read(self, name: str) -> Any:
        return self.read_from(self.stored, name)

    def cells(self) -> list[forms.BoundField]:
        removable = [] if self.fields["remove"].disabled else [self["remove"]]
        return [*(field for field in self if field.name != "remove"), *removable]

    @property
    def may_set_uses(self) -> bool:
        return self.stored.pk is not None and self.may_change("name")

    def summary(self) -> str:
        raise NotImplementedError


class SkillForm(RowForm):
    kind_name, model, limit = "skill", Skill, limits.SKILLS

    kind = forms.ChoiceField(choices=[(kind.value, kind.capitalize()) for kind in SkillKind])
    level = NumberField(0, limits.SKILL_LEVEL)

    @staticmethod
    def is_open_to(opened: access.CharacterAccess) -> bool:
        return opened.may_edit_stats

    def summary(self) -> str:
        return f"{self.stored.kind}, level {self.stored.level}"


class ItemForm(RowForm):
    kind_name, model, limit = "item", Item, limits.ITEMS

    weight = NumberField(0, limits.WEIGHT, decimals=limits.WEIGHT_DECIMALS, label="Weight, kg")
    quantity = NumberField(0, limits.QUANTITY)
    encumbrance_factor = NumberField(1, 5, decimals=2, required=False, label="Factor")
    maneuver_factor = NumberField(0, 100, label="Maneuver %")
    carried = forms.BooleanField(required=False)

    def clean_maneuver_factor(self) -> int:
        factor: int = self.cleaned_data["maneuver_factor"]
        if factor % 10:
            raise forms.ValidationError("This goes in tens, from 0 to 100.")
        return factor

    def summary(self) -> str:
        return f"{self.stored.quantity} × {in_full(self.stored.weight)} kg"


ROW_FORMS: dict[str, type[RowForm]] = {form.kind_name: form for form in (SkillForm, ItemForm)}
