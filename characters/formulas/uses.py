"""Everything in a campaign that names a house stat or figure. The caller holds the campaign's lock."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from campaign.models import Campaign
from campaign.refusals import BadValue
from characters.formulas.boxes import house_stat_field
from characters.formulas.following import Renaming, by_name
from characters.ledger.edits import EFFECT
from characters.models import Character, CreatureCopy, Effect, Entry, FormerEntry, Item, LibraryEntry, Power, Skill
from characters.models.ledger import USE
from characters.models.library import row_from
from rules import limits
from rules.formulas.renaming import names_in, with_name
from rules.formulas.tree import folded
from rules.house import HouseFigure

Amounts = dict[str, str]


def users_of(campaign: Campaign, name: str) -> Iterator[str]:
    """In words. An effect that has ended is not among them."""
    yield from (figure.name for figure in campaign.house.figures if folded(name) in names_in(figure.formula))
    for row in _rows_using(campaign, name):
        yield f"{row} ({row.character or 'the stash'})"
    yield from (f"{entry} (the library)" for entry in campaign.library.all() if _entry_uses(entry, name))
    for effect in _effects_using(campaign, name):
        if effect.ends_at is None or effect.ends_at > campaign.clock:
            yield f"{effect} ({effect.character})"


def renamed_in_figures(figures: tuple[HouseFigure, ...], old: str, new: str) -> tuple[HouseFigure, ...]:
    return tuple(replace(each, formula=_rewritten(each.formula, old, new, each.name)) for each in figures)


def rename_on_sheets(campaign: Campaign, old: str, new: str) -> None:
    renaming = Renaming(target=by_name({old: new}), boxes={house_stat_field(old): house_stat_field(new)})
    rows: list[Any] = [*_rows_using(campaign, old), *_effects_using(campaign, old)]
    for row in rows:
        its = replace(renaming, formula=partial(_rewritten, old=old, new=new, whose=row.name))
        its.follow_in([row])
        # Or the copy would seem to have been changed, and would no longer follow its entry.
        if copied := getattr(row, "copied", None):
            row.copied = its.in_values(copied)
            row.save(update_fields=["copied"])
    for entry in campaign.library.all():
        its = replace(renaming, formula=partial(_rewritten, old=old, new=new, whose=entry.name))
        if (values := its.in_values(entry.values)) != entry.values:
            campaign.library.filter(pk=entry.pk).update(values=values)
    its = replace(renaming, formula=partial(with_name, old=old, new=new))
    its.follow_in_unsaved(character__campaign=campaign)
    _rewrite_what_uses_left(campaign, partial(its.of, "amounts"))
    copies = list(CreatureCopy.objects.filter(entry__campaign=campaign))
    for copy in copies:
        for name, piece in copy.copied.items():
            copy.copied[name] = {its.boxes.get(column, column): its.of(column, text) for column, text in piece.items()}
    CreatureCopy.objects.bulk_update(copies, ["copied"], batch_size=200)
    holders = _holders(campaign, old)
    for character in holders:
        character.house_stats[new] = character.house_stats.pop(old)
    Character.with_patterns.bulk_update(holders, ["house_stats"], batch_size=200)


def forget_on_sheets(campaign: Campaign, name: str) -> None:
    """Its values, and what ended effects did with it, since putting the clock back would revive those."""

    def without_it(amounts: Amounts) -> Amounts:
        return {target: each for target, each in amounts.items() if not _uses(target, each, name)}

    for effect in _effects_using(campaign, name):
        effect.amounts = without_it(effect.amounts)
        effect.save(update_fields=["amounts"])
    _rewrite_what_uses_left(campaign, without_it)
    holders = _holders(campaign, name)
    for character in holders:
        del character.house_stats[name]
    Character.with_patterns.bulk_update(holders, ["house_stats"], batch_size=200)


def _rewrite_what_uses_left(campaign: Campaign, rewritten: Callable[[Amounts], Amounts]) -> None:
    """The effect that a roll offers, and the one that it renewed. A confirmation or an undo may yet lay either."""
    for roll_id, offer in list(campaign.rolls.filter(offer__has_key="amounts").values_list("pk", "offer")):
        if offer and (amounts := rewritten(offer["amounts"])) != offer["amounts"]:
            campaign.rolls.filter(pk=roll_id).update(offer=offer | {"amounts": amounts})
    for entries in (Entry.objects, FormerEntry.objects):
        for pk, edits in list(entries.filter(step__campaign=campaign, step__do=USE).values_list("pk", "edits")):
            for renewed in (edit["before"] for edit in edits if edit["what"].startswith(EFFECT) and edit["before"]):
                if (amounts := rewritten(renewed["amounts"])) != renewed["amounts"]:
                    renewed["amounts"] = amounts
                    entries.filter(pk=pk).update(edits=edits)


def _holders(campaign: Campaign, name: str) -> list[Character]:
    everyone = Character.with_patterns.filter(campaign=campaign)
    return [each for each in everyone.only("house_stats") if name in each.house_stats]


def _rows_using(campaign: Campaign, name: str) -> list[Any]:
    return [row for model in (Skill, Power, Item) for row in model.in_campaign(campaign) if _row_uses(row, name)]


def _entry_uses(entry: LibraryEntry, name: str) -> bool:
    return any(_row_uses(row_from(*each), name) for each in ((entry.kind, entry.columns), *entry.lines()))


def _row_uses(row: Any, name: str) -> bool:
    return folded(name) in map(folded, row.effect) or any(folded(name) in names_in(each) for _, each in row.formulas)


def _effects_using(campaign: Campaign, name: str) -> list[Effect]:
    effects = Effect.objects.filter(character__campaign=campaign)
    return [each for each in effects if any(_uses(target, amount, name) for target, amount in each.amounts.items())]


def _uses(target: str, amount: str, name: str) -> bool:
    return folded(name) in {folded(target), *names_in(amount)}


def _rewritten(formula: str, old: str, new: str, whose: str) -> str:
    rewritten = with_name(formula, old, new)
    if len(rewritten) > limits.FORMULA_LENGTH:
        raise BadValue("name", f"The formula of {whose} would pass {limits.FORMULA_LENGTH} characters with that name.")
    return rewritten
