"""What a campaign file carries, in its order, and what it leaves out. A test holds this to the models."""

from dataclasses import dataclass, field
from typing import Any

from django.db.models import Q

from campaign.models import (
    ApiToken,
    Campaign,
    DiscordChannel,
    Invitation,
    Job,
    JobFile,
    MailCheck,
    Member,
    PasswordReset,
    Receipt,
    RuleChange,
    User,
)
from characters import models
from characters.exchange.campaign import lines
from characters.exchange.campaign.former_values import FormerValueLine
from characters.exchange.format.values import Record


@dataclass(frozen=True)
class Table:
    """A model, and its kind of line in a campaign file.

    `paths` lead from a row to its campaign. A row refers only to rows that come before it.
    """

    name: str
    model: Any
    line: type[Record]
    paths: tuple[str, ...] = ("character__campaign",)
    order: tuple[str, ...] = ("pk",)
    left_out: tuple[str, ...] = ()
    only: Q = field(default_factory=Q)


_OWN = ("campaign",)
_HELD = ("character__campaign", "stash")
HEAD = Table("campaign", Campaign, lines.CampaignLine, ("pk",), left_out=("version", "gm_version", "discord"))
TABLES = (
    Table("rule_change", RuleChange, lines.RuleChangeLine, _OWN),
    Table("species", models.Species, lines.SpeciesLine, _OWN, left_out=("name_key",)),
    Table("group", models.Group, lines.GroupLine, _OWN),
    # The ledger gives a character the state in their last entry.
    Table(
        "character",
        models.Character,
        lines.CharacterLine,
        _OWN,
        left_out=("name_order", "player", "invitation", "health"),
    ),
    Table("grouping", models.Character.groups.through, lines.GroupingLine),
    Table("operator", models.Operator, lines.OperatorLine),
    Table("portrait", models.Portrait, lines.PortraitLine, left_out=("version", "thumbnail")),
    Table("library_entry", models.LibraryEntry, lines.LibraryEntryLine, _OWN, left_out=("name_key", "name_order")),
    Table("creature_copy", models.CreatureCopy, lines.CreatureCopyLine),
    Table("skill", models.Skill, lines.SkillLine),
    Table("power", models.Power, lines.PowerLine),
    Table("item", models.Item, lines.ItemLine, _HELD),
    Table("counter", models.Counter, lines.CounterLine, _HELD),
    Table("effect", models.Effect, lines.EffectLine),
    Table("change", models.Change, lines.ChangeLine),
    # The players are invited again, and read a sheet's past from when it is handed to them.
    Table("former_value", models.FormerValue, FormerValueLine, _OWN, only=~Q(column="player")),
    Table("encounter", models.Encounter, lines.EncounterLine, _OWN),
    Table("planned_creature", models.PlannedCreature, lines.PlannedCreatureLine, ("encounter__campaign",)),
    Table("combatant", models.Combatant, lines.CombatantLine),
    Table("step", models.Step, lines.StepLine, _OWN, ("number",)),
    Table("entry", models.Entry, lines.EntryLine, left_out=("format",)),
    Table("former_entry", models.FormerEntry, lines.FormerEntryLine, left_out=("format",)),
    Table("course", models.RecordedCourse, lines.CourseLine),
    Table("roll", models.Roll, lines.RollLine, _OWN, ("at",)),
    Table("note", models.Note, lines.NoteLine, _OWN, ("at",)),
    Table("mention", models.Note.characters.through, lines.MentionLine),
    Table("typed_by_a_player", models.PlayerLine, lines.PlayerLineLine, _OWN),
)
# In every table: ids, the campaign and the words to search are new, and an author is carried by name.
MADE_AFRESH = ("id", "campaign", "stash", "by", "search_words")
LEFT_OUT: dict[Any, str] = {
    User: "Accounts belong to a site.",
    PasswordReset: "Accounts belong to a site.",
    MailCheck: "It belongs to a site.",
    Receipt: "It only keeps a request from counting twice.",
    ApiToken: "It is a secret, and ends with its membership.",
    models.FeedLine: "Its cursors belong to a site.",
    DiscordChannel: "Its address is a secret, and a copy of the campaign must not post there.",
    Member: "The players are invited again.",
    Invitation: "The players are invited again.",
    models.Note.readers.through: "They are members.",
    models.Draft: "It is one person's unsaved typing.",
    models.StatRoll: "It is one person's unfinished character.",
    models.Application: "It is between a player and the GM. An unapproved character arrives ready for approval.",
    models.Proposal: "It is between a player and the GM, and the players are invited again.",
    Job: "It lasts an hour.",
    JobFile: "It lasts an hour.",
    models.Injury: "The ledger rebuilds these.",
}
