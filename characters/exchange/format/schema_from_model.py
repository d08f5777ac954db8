"""The keys of a file that are declared columns of a model, with the bounds and defaults that are declared there."""

from decimal import Decimal
from typing import Annotated, Any

from django import forms
from django.db.models import Model
from pydantic import AfterValidator, BeforeValidator, Field, create_model

from campaign.forms.amounts import AmountsField
from campaign.forms.fields import FormulaField, LineField, NumberField, TextField
from characters.exchange.format.values import (
    Between,
    Line,
    Name,
    Record,
    Text,
    at_most,
    choice_of,
    formula_for,
    match,
    one_of,
)
from characters.models.declarations import declarations
from characters.models.rows import RowKeyField
from rules.effects import IN_PLAY, MOST_CHANGES
from rules.formulas.tree import folded
from rules.rulesets import RULESETS

BUILT_IN_TARGETS = (*dict.fromkeys(key for ruleset in RULESETS.values() for key in ruleset.targets), *IN_PLAY)
_BUILT_IN = {folded(key): key for key in BUILT_IN_TARGETS}
# Any other must be a house stat or figure, which only the whole file can tell, or the roll of one row.
Target = Annotated[Text, AfterValidator(lambda name: _BUILT_IN.get(folded(name), name))]
Amount: Any = formula_for(FormulaField())
Amounts = dict[Target, Amount]


def declared_keys(model: type[Model], required: tuple[str, ...] = ()) -> Any:
    """A base for a record. A name is always required, and the keys in `required` are in spite of their defaults."""
    keys: dict[str, Any] = {}
    for name, declaration in declarations(model).items():
        column: Any = model._meta.get_field(name)
        kind = _kind_of(declaration.box)
        default = ... if name in ("name", *required) else column.get_default()
        keys[name] = (kind | None if column.null else kind, default)
    return create_model(f"Declared{model.__name__}", __base__=Record, **keys)


def _kind_of(box: Any) -> Any:
    match box:
        case NumberField():
            bounds = Between(box.low, box.high, box.decimals, step=10 if box.in_tens else None)
            return Annotated[Decimal, bounds] if box.decimals else Annotated[int, bounds]
        case AmountsField():
            return Annotated[Amounts, Field(max_length=MOST_CHANGES)]
        case RowKeyField():
            return Line
        case FormulaField():
            return formula_for(box)
        case LineField():
            return Name if box.required else Line
        case TextField():
            return Text
        case forms.BooleanField():
            return bool
        case forms.MultipleChoiceField():
            words = _words(box)
            return Annotated[list[Annotated[str, one_of(words)]], at_most(len(words))]
        case forms.ChoiceField():
            return Annotated[str, one_of(_words(box)) if box.required else _blank_or_one_of(_words(box))]
    raise TypeError(f"A file has no kind of value for a {type(box).__name__}.")


def _words(box: Any) -> list[str]:
    return [key for key, _ in box.choices if key]


def _blank_or_one_of(words: list[str]) -> BeforeValidator:
    return BeforeValidator(
        lambda value: "" if value == "" else match(value, words), json_schema_input_type=choice_of(["", *words])
    )
