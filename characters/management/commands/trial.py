import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from random import Random
from typing import Any

from django.core.management import CommandError, CommandParser

from characters.exchange.character.output import printable
from characters.exchange.character.playing import rows
from characters.management.reading_files import FileCommand
from rules import limits
from rules.health import Refused, check_range
from rules.trials.lineup import ASSUMPTIONS, Entrant, Lineup, Side
from rules.trials.trial import USUAL_RUNS, Findings, Trial, percent


class Command(FileCommand):
    help = "Plays a fight between character files many times, and tells how it goes. Needs no database or server."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("party", nargs="+", type=Path, metavar="FILE", help="The party.")
        parser.add_argument(
            "--against",
            nargs="+",
            action="extend",
            required=True,
            type=Path,
            metavar="FILE",
            help="The foes. Name a file twice for two of them.",
        )
        parser.add_argument("--runs", type=int, default=USUAL_RUNS, help=f"{USUAL_RUNS:,} by default.")
        parser.add_argument("--json", action="store_true", help="Print one JSON object.")
        super().add_arguments(parser)

    def handle(self, *args: Any, party: list[Path], against: list[Path], runs: int, **options: Any) -> None:
        try:
            check_range("--runs", runs, 1, limits.TRIAL_RUNS)
            entrants = (*self.entrants(party, Side.PARTY, options), *self.entrants(against, Side.FOES, options))
            _check_one_ruleset(entrants)
            trial = Trial(Lineup(entrants), Random(options["seed"]))
            for _ in range(runs):
                trial.run_once()
        except Refused as refusal:
            raise CommandError(printable(str(refusal))) from refusal
        findings = trial.findings()
        if options["json"]:
            self.stdout.write(json.dumps(asdict(findings) | {"margin": findings.margin}))
        else:
            self.write_text(printable("\n".join(_lines(findings))))

    def entrants(self, paths: list[Path], side: Side, options: dict[str, Any]) -> Iterator[Entrant]:
        for path in paths:
            for each in self.played_from(path, options):
                yield Entrant(each.sheet, side, {row.name: row.value for row in rows(each.file, "counters")})


def _check_one_ruleset(entrants: tuple[Entrant, ...]) -> None:
    names = {each.sheet.ruleset.key: each.sheet.name for each in entrants if not each.is_an_object}
    if len(names) > 1:
        whose = ", and ".join(f"{name} has {key}" for key, name in names.items())
        raise Refused(f"All fighters need the same ruleset, but {whose}.")


def _lines(findings: Findings) -> Iterator[str]:
    yield f"{findings.word}: {findings.verdict}"
    yield (
        f"Runs: {findings.runs:,}. Party wins: {percent(findings.party_wins)}. "
        f"Foes win: {percent(findings.foes_win)}. Undecided: {percent(findings.undecided)}."
    )
    if findings.recovery:
        yield findings.recovery
    width = max(len(each) for each in (*Side, *(fate.name for fate in findings.characters))) + 2
    for side in Side:
        yield f"\n{side.capitalize():{width}}   Falls  Injury   Dying"
        for each in findings.characters:
            if each.side is side:
                shares = "".join(f"{percent(share):>8}" for share in (each.falls, each.injured, each.dying))
                yield f"{'  ' + each.name:{width}}{shares}{'' if each.has_an_attack else '  has no attack'}"
    yield "\nHouse rules of a trial:"
    yield from (f"- {each}" for each in ASSUMPTIONS)
