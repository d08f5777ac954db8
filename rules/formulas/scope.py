"""What the names in a formula stand for, for one character."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from rules.effects import Effects, affected
from rules.figures import Figure, Label, Section, Term
from rules.formulas.arithmetic import Read
from rules.formulas.parsing import nearest, parse
from rules.formulas.renaming import written
from rules.formulas.tree import Formula, FormulaError, Name, Node, OfSkill, folded
from rules.formulas.workings import Faces, Value, figure_of
from rules.house import HouseFigure, HouseRules, HouseStat
from rules.numbers import Exact
from rules.skills import Skill

OWN_LEVEL = "level"
# What has a formula of its own that another formula can use.
Source = HouseFigure | Skill


def unknown_name(leaf: Name, names: Iterable[str]) -> FormulaError:
    if folded(leaf.name) == OWN_LEVEL:
        return FormulaError(
            "only a skill or a power has a Level of its own. Name the skill, as in Level[Bow].", leaf.start
        )
    return FormulaError(f"nothing is called “{leaf.name}”.{nearest(leaf.name, map(written, names))}", leaf.start)


def loop_of(members: Sequence[str]) -> FormulaError:
    return FormulaError(f"This is a loop: {' → '.join((*members, members[0]))}.")


def built_in(stats: Mapping[str, Exact], sections: Iterable[Section]) -> dict[str, Exact]:
    """By every name that a formula may use. Where two share a name, the later one has it."""
    figures = [figure for section in sections for figure in section.figures]
    return {**{each.name: each.value for each in figures}, **{each.key: each.value for each in figures}, **stats}


class Scope:
    """Each house figure and skill's chance is worked out once, when it is first asked for."""

    def __init__(
        self,
        numbers: Mapping[str, Exact] | None = None,
        house: HouseRules | None = None,
        house_stats: Mapping[str, int] | None = None,
        skills: Sequence[Skill] = (),
        effects: Effects = (),
    ) -> None:
        self._numbers = numbers or {}
        self._house = house or HouseRules()
        self._own_stats = house_stats or {}
        self._skills = {folded(skill.name): skill for skill in reversed(skills)}
        self.effects = effects
        self._by_name: dict[str, Exact | HouseFigure] = {folded(name): each for name, each in self._numbers.items()}
        self._by_name |= {folded(figure.name): figure.value for figure in self.stats}
        self._by_name |= {folded(figure.name): figure for figure in self._house.figures}
        self._loops: dict[Source, FormulaError] = {}
        self._worked: dict[Source, Figure] = {}

    @cached_property
    def stats(self) -> tuple[Figure, ...]:
        """The house stats, with the effects on them."""
        return tuple(map(self._stat, self._house.stats))

    @property
    def figures(self) -> tuple[Figure, ...]:
        """The house figures. One that cannot be worked out has an `error`."""
        return tuple(map(self.worked_out, self._house.figures))

    @property
    def names(self) -> list[str]:
        """One spelling of each."""
        names = (*self._numbers, *self._house.names)
        return list({folded(name): name for name in reversed(names)}.values())[::-1]

    def figure(self, formula: Formula, name: str, level: int | None = None, faces: Faces | None = None) -> Figure:
        """Raises FormulaError. `level` is that of the skill whose formula it is."""
        figure = figure_of(formula, lambda leaf: self.look_up(leaf, level), name.lower(), name, faces)
        # A formula that only names another has that one's working.
        source = self._source(formula.root)
        return replace(figure, terms=self.worked_out(source).terms) if source else figure

    def reader(self, level: int | None = None) -> Read:
        return lambda leaf: self.look_up(leaf, level).number

    def check_for_a_loop(self, source: Source) -> None:
        self.worked_out(source)
        if source in self._loops:
            raise self._loops[source]

    def look_up(self, leaf: Node, level: int | None = None) -> Value:
        if source := self._source(leaf):
            figure = self.worked_out(source)
            if figure.error:
                raise FormulaError(f"{_title(source)} cannot be worked out.", leaf.start)
            return Value(figure.value)
        if isinstance(leaf, OfSkill):
            skill = self._skills.get(folded(leaf.skill))
            if skill is None:
                return Value(0, f"no skill called {leaf.skill}, so 0")
            return Value(0, f"{skill.name} has no chance, so 0") if leaf.is_chance else Value(skill.level)
        assert isinstance(leaf, Name)
        number = level if folded(leaf.name) == OWN_LEVEL else self._by_name.get(folded(leaf.name))
        if number is None or isinstance(number, HouseFigure):
            raise unknown_name(leaf, self.names)
        return Value(number)

    def worked_out(self, wanted: Source) -> Figure:
        """What it needs comes first. The path is a list and not the call stack, since a chain may be hundreds long."""
        path = {} if wanted in self._worked else {wanted: self._needs(wanted)}
        while path:
            last = next(reversed(path))
            needed = next((each for each in path[last] if each not in self._worked), None)
            if needed is None:
                del path[last]
                if last not in self._worked:
                    self._worked[last] = self._attempt(last)
            elif needed in path:
                members = list(path)[list(path).index(needed) :]
                error = loop_of([_title(each) for each in members])
                self._loops |= dict.fromkeys(members, error)
                self._worked |= {each: _failed(each, error) for each in members}
            else:
                path[needed] = self._needs(needed)
        return self._worked[wanted]

    def _source(self, leaf: Node) -> Source | None:
        if isinstance(leaf, OfSkill) and leaf.is_chance:
            skill = self._skills.get(folded(leaf.skill))
            return skill if skill and skill.roll and skill.roll.chance else None
        found = self._by_name.get(folded(leaf.name)) if isinstance(leaf, Name) else None
        return found if isinstance(found, HouseFigure) else None

    def _needs(self, source: Source) -> Iterator[Source]:
        return filter(None, map(self._source, parse(_text(source)).references))

    def _attempt(self, source: Source) -> Figure:
        level = source.level if isinstance(source, Skill) else None
        values = tuple(self._value_or_error(leaf, level) for leaf in parse(_text(source)).references)
        figure = _figure_from(source, values)
        return figure if figure.error or isinstance(source, Skill) else self._affected(figure)

    def _value_or_error(self, leaf: Node, level: int | None) -> Value | FormulaError:
        """An error counts only if the formula comes to read it, which an IF may not."""
        try:
            return self.look_up(leaf, level)
        except FormulaError as error:
            return error.with_traceback(None)

    def _stat(self, stat: HouseStat) -> Figure:
        own = self._own_stats.get(stat.name)
        term = Term("The campaign's default", stat.default) if own is None else Term("As typed in", own)
        figure = Figure(stat.name, stat.name, "a house stat", (term,), Label.HOUSE)
        return self._affected(replace(figure, unit="%") if stat.roll else figure)

    def _affected(self, figure: Figure) -> Figure:
        targets = (change.target for effect in self.effects for change in effect.changes)
        own = tuple(target for target in targets if folded(target) == folded(figure.name))
        return affected(figure, self.effects, targets=own) if own else figure


# The saved sheet is worked out again at each keystroke, and most of the typed one is the same too.
@lru_cache(maxsize=2048)
def _figure_from(source: Source, values: tuple[Value | FormulaError, ...]) -> Figure:
    formula = parse(_text(source))
    by_place = {leaf.start: value for leaf, value in zip(formula.references, values, strict=True)}

    def look_up(leaf: Node) -> Value:
        value = by_place[leaf.start]
        if isinstance(value, FormulaError):
            raise value
        return value

    try:
        figure = figure_of(formula, look_up, source.name, source.name)
    except FormulaError as error:
        return _failed(source, error)
    return replace(figure, unit="%") if isinstance(source, HouseFigure) and source.roll else figure


def _text(source: Source) -> str:
    if isinstance(source, HouseFigure):
        return source.formula
    return source.roll.chance if source.roll else ""


def _title(source: Source) -> str:
    return source.name if isinstance(source, HouseFigure) else f"Chance[{source.name}]"


def _failed(source: Source, error: FormulaError) -> Figure:
    note = f"It cannot be worked out. {error}"
    return Figure(source.name, source.name, _text(source), (), Label.HOUSE, note=note, error=str(error))
