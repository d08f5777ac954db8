"""Makes a new campaign from a file, a batch of lines at a time."""

import json
import os
from collections.abc import Iterator
from typing import IO, Any

from django.db import IntegrityError

from campaign import stored
from campaign.models import Campaign
from campaign.site.jobs import Attempt
from characters import ledger
from characters.exchange.campaign.checks import Checks
from characters.exchange.campaign.lines import CampaignLine, PersonLine, PowerLine
from characters.exchange.campaign.rows import RowMaker
from characters.exchange.campaign.tables import HEAD, TABLES, Table
from characters.exchange.format.belongings import powers_from_text
from characters.exchange.format.reading import BadFile, parsed, validated
from characters.exchange.format.values import quoted
from characters.models import Entry, FormerValue, Power, Step
from rules import limits

LONGEST_LINE = 2 * limits.FILE_BYTES
BATCH = 200
NOT_ONE = "this is not a campaign file. A character file or a spreadsheet is imported from a campaign's roster"
_BY_NAME = {table.name: table for table in TABLES}


def read_campaign(file: IO[bytes], attempt: Attempt) -> tuple[Campaign, list[PersonLine]]:
    """The job's campaign, with no members yet, and the people to invite. A bad line leaves it half made."""
    head = _head(file.readline(LONGEST_LINE))
    columns = {key: value for key, value in head if key not in ("format", "clock")}
    columns["house_settings"] = stored.dump(head.house_settings.rules())
    columns["calendar_settings"] = stored.dump(head.calendar_settings)
    with attempt.batch():
        campaign = Campaign.objects.create(id=attempt.job.campaign_id, **columns)
        campaign.species.all().delete()
        campaign.former_values.all().delete()
    to_invite = _fill(campaign, head, file, attempt)
    ledger.resume(campaign, head.clock)
    if not campaign.former_values.filter(character=None, kind="campaign", column="").exists():
        FormerValue.begin(campaign)
    return campaign, to_invite


def _head(text: bytes) -> CampaignLine:
    try:
        kind, keys = _line(text)
    except BadFile as error:
        raise BadFile(NOT_ONE) from error
    if kind != HEAD.name:
        raise BadFile(NOT_ONE)
    return validated(CampaignLine, keys)


def _line(text: bytes) -> tuple[str, dict[str, Any]]:
    if len(text) >= LONGEST_LINE:
        raise BadFile(f"the limit for one line is {LONGEST_LINE // 10**6} MB")
    try:
        keys = parsed(text)
    except BadFile as error:
        if isinstance(error.__cause__, json.JSONDecodeError):
            raise BadFile("this is not JSON; the file is damaged or was cut short") from error
        raise
    if not isinstance(keys, dict) or not isinstance(keys.get("is"), str):
        raise BadFile("each line is an object in braces, whose key “is” gives its kind")
    return keys.pop("is"), keys


def _numbered(file: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    lines = enumerate(iter(lambda: file.readline(LONGEST_LINE), b""), 2)
    return ((number, text) for number, text in lines if text.strip())


def _fill(campaign: Campaign, head: CampaignLine, file: IO[bytes], attempt: Attempt) -> list[PersonLine]:
    size = os.fstat(file.fileno()).st_size
    rows = RowMaker(campaign)
    checks = Checks(head)
    people = []
    old_powers = []
    batch: list[Any] = []
    for number, text in _numbered(file):
        try:
            kind, keys = _line(text)
            table = _table(kind)
            if batch and (len(batch) >= BATCH or table is None or not isinstance(batch[0], table.model)):
                with attempt.batch():
                    _store(batch)
                    attempt.report(file.tell(), of=size)
                batch = []
            if table:
                powers = (
                    powers_from_text(keys.pop("powers"))
                    if kind == "character" and isinstance(keys.get("powers"), str)
                    else []
                )
                line: Any = validated(table.line, keys)
                batch.append(rows.row(table, line))
                checks.add(kind, line)
                for power in powers:
                    old_powers.append(rows.row(_BY_NAME["power"], validated(PowerLine, power | {"character": line.id})))
            elif kind == "person":
                people.append(validated(PersonLine, keys))
            else:
                break
        except (BadFile, ValueError) as error:
            raise BadFile(f"line {number}: {error}") from error
    else:
        raise BadFile("the file was cut short; export the campaign again")
    if extra := next(_numbered(file), None):
        raise BadFile(f"line {number + extra[0] - 1}: nothing may follow the end")
    try:
        checks.end()
    except ValueError as error:
        raise BadFile(str(error)) from error
    with attempt.batch():
        Power.objects.bulk_create(old_powers, BATCH)
    return people


def _table(kind: str) -> Table | None:
    if kind not in (*_BY_NAME, "person", "end"):
        raise BadFile(f"is: {quoted(kind)} is not one of person, {', '.join(_BY_NAME)}, end")
    return _BY_NAME.get(kind)


def _store(batch: list[Any]) -> None:
    model = type(batch[0])
    try:
        if model in (Step, Entry):
            ledger.copy_in(steps=batch if model is Step else [], entries=batch if model is Entry else [])
        else:
            model.objects.bulk_create(batch)
    except IntegrityError as error:
        kind = next(table.name for table in TABLES if table.model is model)
        raise BadFile(f"two {kind} lines before this one clash, where there can be only one") from error
