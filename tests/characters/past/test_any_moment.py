"""Random real operations, and then each sheet as of each moment against what was shown at that moment."""

from collections import Counter
from contextlib import suppress
from decimal import Decimal
from random import Random

import pytest
from django.db import connection
from django.utils import timezone

from campaign.access import Viewer
from campaign.merging import FieldEdit, comparable
from campaign.options.operations import change_house_rules
from campaign.refusals import Refused
from campaign.writing import locked
from characters.belongings import operations as belongings
from characters.calendars.choices import choices_of
from characters.calendars.operations import change_calendar
from characters.clock import operations as clock
from characters.clock.plan import Plan
from characters.editor.edits import ChangedRow, NewRow, RemovedRow
from characters.editor.operations import save_sheet
from characters.formulas.operations import add_house_figure, add_house_stat, change_addition
from characters.joining.operations import accept_proposal
from characters.library.operations import update_copies
from characters.models import Character
from characters.models.declarations import declarations
from characters.rewinding import When
from characters.rolls.operations import use
from characters.species.operations import change_species
from rules.actions import Hit
from rules.calendar import DAY, HOUR, ROUND
from tests.characters.exchange.games import export_campaign, import_campaign
from tests.characters.library.shelves import change, stock, update_all
from tests.characters.past.shown import SheetsBefore, shown
from tests.table import seeded_dice, undo

BLESS = "b1e550000000"


class Game:
    """Each method that starts with `do_` is one kind of move."""

    def __init__(self, table, seed):
        self.table = table
        self.random = Random(seed)
        self.gm, self.player = table.as_gm, Viewer(table.player.member)
        self.longbow = stock(table)["Longbow"]
        self.mana = belongings.add_counter(self.gm, table.ranil.pk, "Mana", 50, 50, refills=True)
        bless = {"name": "Bless", "paid_with": "Mana", "effect": {"AG": "5"}, "lasts": "2", "lasts_unit": "hours"}
        rows = [NewRow("power", BLESS, {**bless, "reach": "self"}), NewRow("item", "b0" * 6, {}, str(self.longbow.pk))]
        save_sheet(self.gm, table.ranil.pk, {}, rows)
        add_house_stat(self.gm, "Luck", 50)

    @property
    def ranil(self):
        return Character.objects.get(pk=self.table.ranil.pk)

    def number(self):
        return self.random.randint(90, 130)

    def item(self):
        return self.random.choice(self.ranil.item_rows)

    def do_edit(self):
        notes = FieldEdit(f"Day {self.number()}", self.ranil.gm_notes)
        save_sheet(
            self.gm, self.ranil.pk, {"gm_notes": notes, "HE": FieldEdit(self.number(), str(self.ranil.stats["HE"]))}
        )

    def do_propose(self):
        save_sheet(self.player, self.ranil.pk, {"IQ": FieldEdit(self.number(), str(self.ranil.stats["IQ"]))})
        for proposal in self.ranil.proposals.all():
            accept_proposal(self.gm, proposal.pk)

    def do_add_a_row(self):
        name = f"Fang {self.number()} of the dragon-serpent ambusher"
        row = NewRow(self.random.choice(("item", "skill")), self.random.randbytes(6).hex(), {"name": name})
        save_sheet(self.gm, self.ranil.pk, {}, [row])

    def do_change_a_row(self):
        item = self.item()
        edit = FieldEdit(Decimal(self.number()) / 100, comparable(item.weight))
        save_sheet(self.player, self.ranil.pk, {}, [ChangedRow("item", item.key, {"weight": edit}, {})])

    def do_remove_a_row(self):
        row = self.random.choice(self.ranil.item_rows + self.ranil.skill_rows)
        seen = {name: comparable(getattr(row, name)) for name in declarations(type(row))}
        save_sheet(self.gm, self.ranil.pk, {}, [RemovedRow(row._meta.model_name, row.key, seen)])

    def do_give(self):
        belongings.give(self.gm, self.ranil.pk, self.random.choice((None, self.table.miri.pk)), {self.item().key: 1})

    def do_take(self):
        belongings.give(self.gm, self.table.miri.pk, self.ranil.pk, {self.table.miri.items.last().key: 1})

    def do_count(self):
        belongings.count(self.player, self.ranil.pk, self.mana.pk, -self.random.randint(1, 3))

    def do_effect(self):
        lasts, secret = self.random.choice((None, HOUR)), self.random.random() < 0.5
        belongings.add_effect(self.gm, self.ranil.pk, f"Hex {self.number()}", {"ST": "-3"}, lasts=lasts, secret=secret)

    def do_end_an_effect(self):
        belongings.end_effect(self.gm, self.ranil.pk, self.ranil.effects.values_list("pk", flat=True).first())

    def do_use(self):
        use(self.player, self.ranil.pk, f"power-{BLESS}", seeded_dice())

    def do_update_copies(self):
        update_copies(self.gm, *update_all(change(self.table, self.longbow, penetration=self.number())))

    def do_house_rule(self):
        aging = self.ranil.campaign.house.aging
        change_house_rules(self.gm, {"aging": FieldEdit(not aging, comparable(aging))})

    def do_house_figure(self):
        stat = self.ranil.campaign.house.stats[0].name
        add_house_figure(self.gm, f"Nerve{self.number()}", f"WI / 2 + {stat}")
        change_addition(self.gm, stat, {"name": FieldEdit(f"Luck{self.number()}", stat)})

    def do_species(self):
        species = self.ranil.species
        change_species(self.gm, species.pk, {"sight_dusk": FieldEdit(self.number() - 60, str(species.sight_dusk))})

    def do_calendar(self):
        change_calendar(self.gm, {"era": FieldEdit(f"# of {self.number()}", choices_of(self.ranil.campaign)["era"])})

    def do_hit(self):
        self.table.record(self.ranil, Hit(self.random.randint(1, 3), "The dragon-serpent ambusher", past_vp=True))

    def do_pass(self):
        seconds = self.random.choice((ROUND, HOUR, 3 * DAY))
        clock.pass_time(self.gm, Plan(seconds, a_nights_sleep=seconds > DAY), seeded_dice())

    def do_undo(self):
        if not (step := self.table.campaign.steps.standing().first()):
            raise Refused("Nothing to undo.")
        undo(step)


MOVES = [name for name in vars(Game) if name.startswith("do_")]


def values_of(sheet):
    """A file does not keep a removed row's place in its list, so a working may have its terms in another order."""
    return {figure.key: figure.value for section in sheet["sections"] for figure in section.figures}


@pytest.mark.parametrize("seed", (0, 2))
def test_the_sheet_as_of_any_moment_is_the_one_that_was_shown(body_table, seed):
    game = Game(body_table, seed)
    members = (body_table.gm.member, body_table.player.member)
    moves = [*MOVES, *game.random.choices(MOVES, k=10), *["do_pass"] * 5, *["do_undo"] * 3]
    game.random.shuffle(moves)
    moments, made = [], Counter()
    for move in moves:
        with suppress(Refused):
            getattr(game, move)()
            made[move] += 1
        standing = set(body_table.campaign.steps.standing().values_list("pk", flat=True))
        sheets = [shown(member, body_table.ranil) for member in members]
        moments.append((When(game.ranil.campaign.clock, timezone.now()), standing, sheets))
    assert len(made) >= len(MOVES) - 2, made

    # A moment at which a step stood that was later undone is no longer part of the story.
    moments = [(when, sheets) for when, stood, sheets in moments if stood <= standing]
    ends_of_instants = {When(when.clock): sheets for when, sheets in moments}
    assert len(moments) > 10 and len(ends_of_instants) > 2
    for when, sheets in (*moments, *ends_of_instants.items()):
        for member, sheet in zip(members, sheets, strict=True):
            for part, found in shown(member, body_table.ranil, when).items():
                assert found == sheet[part], (when, member, part)

    copy, _ = import_campaign(body_table.outsider, export_campaign(body_table.gm, body_table.campaign))
    for when, (sheet, _) in ends_of_instants.items():
        again = shown(copy.members.get(), copy.characters.get(name=body_table.ranil.name), when)
        assert (again["state"], again["rules"], values_of(again)) == (sheet["state"], sheet["rules"], values_of(sheet))
        assert [sorted(row["name"] for row in rows) for rows in again["rows"]] == [
            sorted(row["name"] for row in rows) for rows in sheet["rows"]
        ]


def test_the_check_on_every_operation_finds_a_write_that_was_not_recorded(scene):
    sheets = SheetsBefore(scene)
    with locked(scene.campaign), connection.cursor() as cursor:
        cursor.execute("UPDATE characters_counter SET value = 1")
    with pytest.raises(AssertionError, match="was not recorded"):
        sheets.check_they_can_be_read_back()
