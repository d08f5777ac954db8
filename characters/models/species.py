import uuid
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Any

from django.db import models

from campaign.models import Campaign
from campaign.models.name_keys import NameKeyField, name_key
from campaign.recording import Recorded
from rules import limits
from rules.energion import species as energion


class Species(Recorded):
    """A species in one campaign.

    Each campaign has its own copy of the book's seven, since a GM may change how they see.
    """

    NOT_RECORDED = ("id", "campaign", "name_key", "playable")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="species")
    name = models.CharField(max_length=limits.NAME_LENGTH)
    name_key = NameKeyField("name")
    in_the_book = models.BooleanField(default=False)
    playable = models.BooleanField("Players may choose it", default=False)
    averages = models.JSONField(default=dict)
    age_multiple = models.DecimalField(max_digits=6, decimal_places=2, default=Decimal(1))
    shortest = models.DecimalField(max_digits=6, decimal_places=2, null=True, blank=True)
    tallest = models.DecimalField(max_digits=6, decimal_places=2, null=True, blank=True)
    special = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    sight_dusk = models.PositiveSmallIntegerField(default=energion.HUMAN.night_vision.dusk)
    sight_stars = models.PositiveSmallIntegerField(default=energion.HUMAN.night_vision.stars)
    sight_night = models.PositiveSmallIntegerField(default=energion.HUMAN.night_vision.night)
    vision_bonus = models.PositiveSmallIntegerField(default=0)
    woods_bonus = models.PositiveSmallIntegerField(default=0)
    amphibian = models.BooleanField(default=False)

    class Meta:
        ordering = ["-in_the_book", "name_key"]
        constraints = [models.UniqueConstraint(fields=["campaign", "name_key"], name="one_species_for_a_name")]
        verbose_name_plural = "species"

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        if "name" in (options.get("update_fields") or ()):
            options["update_fields"] = [*options["update_fields"], "name_key"]
        super().save(**options)

    @classmethod
    def from_the_book(cls, campaign: Campaign, species: energion.Species) -> "Species":
        return cls(
            campaign=campaign,
            name=species.name,
            in_the_book=True,
            playable=True,
            averages=dict(species.averages),
            age_multiple=_decimal(species.age_multiple),
            shortest=_decimal(species.shortest) if species.shortest else None,
            tallest=_decimal(species.tallest) if species.tallest else None,
            special=species.special,
            sight_dusk=species.night_vision.dusk,
            sight_stars=species.night_vision.stars,
            sight_night=species.night_vision.night,
            vision_bonus=species.vision_bonus,
            woods_bonus=species.woods_bonus,
            amphibian=species.amphibian,
        )

    @property
    def name_is_taken(self) -> bool:
        """By another species of the campaign, in any letter case. The database would refuse to save it."""
        return self.campaign.species.filter(name_key=name_key(self.name)).exclude(pk=self.pk).exists()

    @property
    def another_is_playable(self) -> bool:
        return self.campaign.species.filter(playable=True).exclude(pk=self.pk).exists()

    @cached_property
    def rules(self) -> energion.Species:
        return energion.Species(
            self.name,
            {stat: self.averages[stat] for stat in energion.STAT_NAMES},
            age_multiple=Fraction(self.age_multiple),
            shortest=Fraction(self.shortest) if self.shortest else None,
            tallest=Fraction(self.tallest) if self.tallest else None,
            special=self.special,
            night_vision=energion.NightVision(self.sight_dusk, self.sight_stars, self.sight_night),
            vision_bonus=self.vision_bonus,
            woods_bonus=self.woods_bonus,
            amphibian=self.amphibian,
        )


def _decimal(number: Fraction) -> Decimal:
    return Decimal(number.numerator) / number.denominator
