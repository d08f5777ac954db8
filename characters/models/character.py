import uuid
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from django import forms
from django.db import models
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils.functional import cached_property

from campaign import stored
from campaign.direct import rows_with
from campaign.forms.fields import LineField, NumberField, TextField, UnmaskedTextField
from campaign.masking import MaskedJSONField
from campaign.models import Campaign, Invitation, Member
from campaign.recording import Recorded, RecordedWrites
from characters.models.declarations import Player, declared
from characters.models.species import Species
from characters.models.words import NameOrderField
from rules import limits
from rules.energion.species import NIGHT_VISION
from rules.rulesets import ENERGION, MEN_AND_SUPERMEN, Ruleset
from rules.shapes import Shape
from rules.things import THINGS

if TYPE_CHECKING:
    from characters.models.counters import Counter
    from characters.models.effects import Effect
    from characters.models.rows import Item, Power, Skill

# `Character.in_the_party`, for a query.
IN_THE_PARTY = models.Q(is_object=False) & (models.Q(followed=True) | models.Q(is_npc=False))
# `EffectQuerySet.in_force`, for `rows_with`.
IN_FORCE_SQL = "AND (ends_at IS NULL OR ends_at > %s) ORDER BY name, id"


def height_box(**options: Any) -> NumberField:
    return NumberField(Decimal("0.01"), 1000, decimals=2, **{"label": "Height, m", **options})


class Group(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="groups")
    name = models.CharField(max_length=limits.NAME_LENGTH)

    class Meta:
        ordering = [Lower("name")]

    def __str__(self) -> str:
        return self.name


class CharacterQuerySet(RecordedWrites, models.QuerySet["Character"]):
    def for_the_rules(self) -> "CharacterQuerySet":
        """Fetches all that their sheets need in a fixed number of queries."""
        effects = self.model._meta.get_field("effects").related_model
        return self.select_related("species").prefetch_related(
            models.Prefetch("skills", to_attr="skill_rows"),
            models.Prefetch("items", to_attr="item_rows"),
            models.Prefetch("effects", effects.objects.in_force(), to_attr="effects_in_force"),  # type: ignore[union-attr]
        )


class WithoutPatterns(models.Manager["Character"]):
    def get_queryset(self) -> models.QuerySet["Character"]:
        return super().get_queryset().filter(is_pattern=False)


RosterManager = WithoutPatterns.from_queryset(CharacterQuerySet)


class Character(Recorded):
    """Save it with `update_fields`, under the campaign's lock: a whole save would write a stale `health`.

    One that `is_pattern` is a creature in the library. `objects` and `campaign.characters` leave those out.
    """

    NOT_RECORDED = ("id", "campaign", "name_order", "invitation", "is_object", "is_pattern", "origin", "health")
    # One who is shown as they once were has their rows of then in hand, by relation.
    past_rows: dict[str, list[Any]] | None = None

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    name = declared(models.CharField(max_length=limits.NAME_LENGTH), LineField(), Player.CHANGES_UNTIL_APPROVED)
    name_order = NameOrderField()

    player = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="characters")
    invitation = models.ForeignKey(Invitation, models.SET_NULL, null=True, blank=True, related_name="characters")
    groups = models.ManyToManyField(Group, blank=True, related_name="characters")
    is_npc = declared(models.BooleanField(default=True), forms.BooleanField(), Player.KNOWS, on_the_sheet=False)
    hidden = models.BooleanField(default=True)
    shared = models.BooleanField(default=False)
    approved = models.BooleanField(default=True)
    retired = declared(models.BooleanField(default=False), forms.BooleanField(), Player.KNOWS, on_the_sheet=False)
    parked = declared(
        models.BooleanField(default=False, help_text="Off the clock: their health stands still."),
        forms.BooleanField(label="Off the clock"),
        Player.KNOWS,
        on_the_sheet=False,
    )
    followed = models.BooleanField(default=False, help_text="An NPC who travels with the party.")
    is_object = models.BooleanField(default=False)
    is_pattern = models.BooleanField(default=False)
    origin = declared(
        models.TextField(blank=True, help_text="How the stats were first made, for the GM."),
        TextField(),
        on_the_sheet=False,
    )

    # A box and a file hold these five in shapes of their own. See `editor.fields` and `exchange.format.schema`.
    species = models.ForeignKey(Species, models.RESTRICT, null=True, related_name="characters")
    stats = models.JSONField(help_text="By name: Energion stats, Men & Supermen abilities, or an object's Body DP.")
    house_stats = models.JSONField(default=dict, help_text="By name. One that is left out has the campaign's default.")
    overrides = models.JSONField(default=dict)
    born_at = models.BigIntegerField(null=True, blank=True)

    appearance = declared(
        models.PositiveSmallIntegerField(default=100),
        NumberField(0, limits.STAT),
        Player.CHANGES_UNTIL_APPROVED,
        only_in=(ENERGION,),
    )
    leadership = declared(
        models.PositiveSmallIntegerField(default=100),
        NumberField(0, limits.STAT),
        Player.CHANGES_UNTIL_APPROVED,
        only_in=(ENERGION,),
    )
    attractiveness = declared(
        models.PositiveSmallIntegerField(default=100),
        NumberField(0, limits.STAT),
        Player.CHANGES_UNTIL_APPROVED,
        only_in=(ENERGION,),
    )
    # Men & Supermen keeps its height here too, and treats it as one of the stats.
    height = declared(
        models.DecimalField(max_digits=6, decimal_places=2, null=True, blank=True),
        height_box(required=False),
        Player.CHANGES,
        only_in=(ENERGION,),
    )
    encumbrance_factor = declared(
        models.DecimalField(max_digits=3, decimal_places=2, default=Decimal(2)),
        NumberField(
            1,
            5,
            decimals=2,
            help_text="How well the load sits: 1 is dead weight, 2 a good pack, 5 clothes. An item may have its own.",
        ),
        Player.CHANGES,
        only_in=(ENERGION,),
    )
    background = declared(models.TextField(blank=True), UnmaskedTextField(), Player.CHANGES)
    notes = declared(models.TextField(blank=True), UnmaskedTextField(), Player.CHANGES)
    gm_notes = declared(
        models.TextField(blank=True),
        TextField(label="GM notes", help_text="Never sent to a player, and printed only when a GM asks."),
    )
    night_vision = declared(
        models.CharField(max_length=20, blank=True),
        forms.ChoiceField(
            required=False, choices=[("", "As the species"), *((key, key.capitalize()) for key in NIGHT_VISION)]
        ),
        Player.KNOWS,
        only_in=(ENERGION,),
    )
    touched_by_a_god = declared(
        models.BooleanField(default=False),
        forms.BooleanField(required=False, help_text=f"Any stat may run from 1 to {limits.STAT}."),
        Player.KNOWS,
        only_in=(ENERGION,),
    )
    special = declared(
        models.BooleanField(default=True),
        forms.BooleanField(required=False, help_text="Anyone else makes an Injury Roll for every loss of DP."),
        Player.KNOWS,
        only_in=(ENERGION, MEN_AND_SUPERMEN),
    )
    shape = declared(
        models.CharField(max_length=20, default=Shape.PERSON.value),
        forms.ChoiceField(
            choices=[(each.value, each.capitalize()) for each in Shape],
            help_text="It names the parts of the body, and changes no rule.",
        ),
        Player.KNOWS,
        only_in=(ENERGION, MEN_AND_SUPERMEN),
    )
    varies = declared(
        models.BooleanField(default=False),
        forms.BooleanField(
            required=False,
            label="Copies vary",
            help_text="Each copy's stats are near its species' average, or with no species near its own (house).",
        ),
        only_in=(ENERGION, MEN_AND_SUPERMEN),
    )

    health = MaskedJSONField(default=dict, editable=False, help_text="The state in its latest ledger entry.")

    objects = RosterManager()  # type: ignore[misc]
    with_patterns = CharacterQuerySet.as_manager()

    class Meta:
        ordering = ["name_order", "id"]

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        if "name" in (options.get("update_fields") or ()):
            options["update_fields"] = [*options["update_fields"], "name_order"]
        super().save(**options)

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.pk])

    def twin(self, name: str, **differences: Any) -> "Character":
        """An unhurt, hidden NPC with the same columns. It is not saved yet, and has no rows."""
        columns = {field.attname: getattr(self, field.attname) for field in self._meta.concrete_fields}
        own = {
            "id": uuid.uuid4(),
            "name": name,
            "origin": f"Copied from {self}.",
            "health": {},
            "player_id": None,
            "invitation_id": None,
            "is_npc": True,
            "hidden": True,
            "approved": True,
            "shared": False,
            "retired": False,
            "followed": False,
            "is_pattern": False,
            "varies": False,
        }
        return Character(**columns | own | differences)

    # `for_the_rules` fills these three as plain lists, which spares a roster a queryset for each.
    @cached_property
    def skill_rows(self) -> list["Skill"]:
        return self._rows("skills", "ORDER BY id")

    @cached_property
    def item_rows(self) -> list["Item"]:
        return self._rows("items", "ORDER BY id")

    @cached_property
    def effects_in_force(self) -> list["Effect"]:
        return [] if self._state.adding else self._rows("effects", IN_FORCE_SQL, self.campaign.clock)

    @cached_property
    def power_rows(self) -> list["Power"]:
        return [] if self._state.adding else self._rows("powers", "ORDER BY id")

    @property
    def counter_rows(self) -> list["Counter"]:
        return self._rows("counters", "ORDER BY name")

    def _rows(self, relation: str, rest: str, *values: int) -> list[Any]:
        if self.past_rows is not None:
            return self.past_rows[relation]
        rows = rows_with(self._meta.get_field(relation).related_model, "character_id", [self.pk], rest, *values)
        for row in rows:
            row.character = self
        return rows

    @property
    def has_secret_effects(self) -> bool:
        return any(effect.secret for effect in self.effects_in_force)

    @cached_property
    def portrait_version(self) -> str:
        return self.portrait.version if hasattr(self, "portrait") else ""

    @property
    def ruleset(self) -> Ruleset:
        return THINGS if self.is_object else self.campaign.ruleset

    @property
    def state(self) -> Any:
        return stored.load_shared(self.ruleset.wounds.state_type, self.health)

    @property
    def on_the_clock(self) -> bool:
        return not (self.retired or self.parked)

    @property
    def in_plain_sight(self) -> bool:
        return self.approved and not self.hidden

    @property
    def is_secret(self) -> bool:
        """Whether no player knows of them."""
        return self.player_id is None and not self.in_plain_sight

    @property
    def in_the_party(self) -> bool:
        """The party shares a pace, and time stops when one of them falls."""
        return not self.is_object and (self.followed or not self.is_npc)


class Operator(models.Model):
    """Someone whose VP shields an object. They take their turns in the order of these rows."""

    thing = models.ForeignKey(Character, models.CASCADE, related_name="operators")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["thing", "character"], name="an_operator_counts_once")]

    def __str__(self) -> str:
        return self.character.name
