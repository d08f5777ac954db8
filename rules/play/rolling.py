"""Making a roll, and telling it."""

import math
from dataclasses import replace
from fractions import Fraction

from rules import limits
from rules.body.charts import sphere
from rules.dice import Dice
from rules.effects import on_damage, passed_on
from rules.figures import Figure, Label, Term
from rules.formulas.parsing import parse
from rules.formulas.tree import Formula
from rules.formulas.workings import least_and_most
from rules.health import Refused, check_amount, check_range
from rules.numbers import Exact, hundredths, round_half_up, show
from rules.play.chances import Chance, chance_of
from rules.play.requests import Attack, Avoid, Check, ReactionTime, Request, Save, TypedDice
from rules.play.results import Rolled, ShownFigure, Throw
from rules.play.roller import Roller
from rules.play.using import Using


def roll(roller: Roller, request: Request, dice: Dice) -> Rolled:
    """Raises Refused, before any die is asked for, if the request makes no sense for this character."""
    match request:
        case Avoid(base_damage=int(base)):
            return _avoid_damage(roller, request, base, dice)
        case Attack():
            return _attack(roller, request, dice)
        case Check():
            return _check(roller, request, chance_of(roller, request), dice)
        case Using():
            return _use(roller, request, dice)
        case Save():
            return _save(roller, request, dice)
        case ReactionTime():
            return _reaction_time(roller, request, dice)
        case TypedDice():
            return _typed_dice(roller, request, dice)
    raise Refused("There is no such roll.")


def damage_taken(avoidance: Exact, face: int, base: int) -> Figure:
    tens = math.trunc(Fraction(avoidance - face, 10))
    name = f"A tenth for each full 10 {'under' if tens >= 0 else 'over'} the chance"
    working = f"{abs(tens)} × {base} ÷ 10, for {face} against {show(avoidance)}"
    terms = (Term("Base damage", base), Term(name, Fraction(-tens * base, 10), working))
    formula = "(1 − TRUNC((avoidance − roll) ÷ 10) ÷ 10) × base damage"
    figure = Figure("damage_taken", "Damage taken", formula, terms).at_least(0)
    if face == 1:
        figure = figure.becomes(min(figure.value, base), "A 01 never takes more than the base", Label.READING)
    if face == 100:
        figure = figure.becomes(max(figure.value, base), "A 100 never takes less than the base", Label.READING)
    return figure.becomes(round_half_up(figure.value), "Rounded").at_most(limits.POINTS, Label.HOUSE)


def _check(roller: Roller, check: Check, chance: Chance, dice: Dice) -> Rolled:
    title = chance.title
    value = chance.figure.value
    unrolled = Rolled(
        check.kind,
        title,
        f"{title}: there is no chance, so nothing is rolled.",
        workings=tuple(map(ShownFigure.of, chance.steps)),
        chance=ShownFigure.of(chance.figure),
        probability=chance.probability,
        succeeded=False,
    )
    if chance.ruled_out:
        return unrolled
    (face,) = dice.roll("chance", 100, 1, title)
    sentence = f"{title}: {roller.d100.tell(face, value)}."
    return replace(
        unrolled, sentence=sentence, throws=(Throw(100, (face,)),), succeeded=roller.d100.succeeds(face, value)
    )


def _avoid_damage(roller: Roller, avoid: Avoid, base: int, dice: Dice) -> Rolled:
    check_amount("Base damage", base)
    chance = chance_of(roller, avoid)
    rolled = _check(roller, avoid, chance, dice)
    taken = damage_taken(chance.figure.value, rolled.throws[0].faces[0], base)
    sentence = f"{rolled.sentence} Takes {taken.shown} damage, from a base of {base}."
    return _with_amount(replace(rolled, sentence=sentence, damage=int(taken.value)), taken)


def _attack(roller: Roller, attack: Attack, dice: Dice) -> Rolled:
    formula = _rollable(roller, attack, attack.damage)
    check_amount("Penetration", attack.penetration)
    rolled = _check(roller, attack, chance_of(roller, attack), dice)
    if not rolled.succeeded:
        return rolled
    damage, throws = _throw(roller, attack, formula, dice, "damage", f"{rolled.title}, damage")
    damage = damage.at_least(0, Label.HOUSE).at_most(limits.POINTS, Label.HOUSE)
    return replace(
        _with_amount(rolled, damage),
        sentence=f"{rolled.sentence} It deals {damage.shown} damage.",
        throws=(*rolled.throws, *throws),
        damage=int(damage.value),
        damage_type=attack.type,
        penetration=attack.penetration,
    )


def _use(roller: Roller, using: Using, dice: Dice) -> Rolled:
    """With no chance, it simply works."""
    use = using.use
    healing = _rollable(roller, using, use.healing) if use.healing else None
    rolled = Rolled(using.kind, using.title, f"{using.title}.")
    if use.chance:
        rolled = roll(roller, using.request, dice)
    elif use.damage:
        damage = roll(roller, using.request, dice)
        points = min(max((damage.hundredths or 0) // 100, 0), limits.POINTS)
        sentence = f"{rolled.sentence} It deals {points} damage."
        rolled = replace(damage, sentence=sentence, damage=points, damage_type=use.type, penetration=use.penetration)
    if rolled.kind != Attack.kind:
        rolled = replace(rolled, kind=using.kind)
    if rolled.succeeded is False:
        return rolled
    if healing:
        healed, throws = _throw(roller, using, healing, dice, "healing", f"{using.title}, healing")
        healed = healed.within(0, limits.POINTS, Label.HOUSE)
        rolled = replace(
            _with_amount(rolled, healed),
            sentence=f"{rolled.sentence} It heals {healed.shown}.",
            throws=(*rolled.throws, *throws),
            workings=(*rolled.workings, *filter(None, [rolled.amount])),
            healing=int(healed.value),
        )
    if use.effect_name:
        rolled = replace(
            rolled, sentence=f"{rolled.sentence} It brings {use.effect_name}.", effect_name=use.effect_name
        )
    return rolled


def _save(roller: Roller, save: Save, dice: Dice) -> Rolled:
    check_range("The Bonus Pool", save.bonus_pool, -limits.CHANCE, limits.CHANCE)
    title = save.title or "Saving throw"
    pool = save.bonus_pool + roller.penalty
    working = f"Sphere({show(save.bonus_pool)} − {-roller.penalty} for wounds and fatigue)" if roller.penalty else ""
    term = Term("Bonus Pool, on the Sphere chart", sphere(pool), working or f"Sphere({show(pool)})", Label.BOOK)
    target = roller.scope.figure(parse(save.target), "Target").rounded_down()
    target = target.plus(term) if pool else target
    faces = dice.roll("save", 10, 2, title)
    succeeded = sum(faces) <= target.value
    told = f"{faces[0]} + {faces[1]} = {sum(faces)} {'succeeds' if succeeded else 'fails'}"
    return Rolled(
        save.kind,
        title,
        f"{title}: needs {target.shown} or less, and {told}.",
        (Throw(10, faces),),
        chance=ShownFigure.of(target),
        probability=sum(one + other <= target.value for one in range(1, 11) for other in range(1, 11)),
        succeeded=succeeded,
    )


def _reaction_time(roller: Roller, request: ReactionTime, dice: Dice) -> Rolled:
    title = request.title or "Reaction time"
    adjustment = roller.figure("reaction_time_adjustment")
    (face,) = dice.roll("reaction_time", 10, 1, title)
    terms = (Term("d10", face), *passed_on(adjustment, "Less the reaction adjustment", lambda seconds: -seconds))
    time = Figure("reaction_time", "Reaction time", "d10 − reaction adjustment", terms, unit="s").at_least(0)
    when = f"after {time.shown} second{'' if time.value == 1 else 's'}" if time.value else "at once"
    sentence = f"{title}: rolls {face}, and reacts {when}."
    return _with_amount(Rolled(request.kind, title, sentence, (Throw(10, (face,)),)), time)


def _typed_dice(roller: Roller, request: TypedDice, dice: Dice) -> Rolled:
    formula = _rollable(roller, request, request.dice)
    title = request.title or "Dice"
    total, throws = _throw(roller, request, formula, dice, "total", title)
    return _with_amount(Rolled(request.kind, title, f"{title}: {total.formula} gives {total.shown}.", throws), total)


def _throw(
    roller: Roller, request: Request, formula: Formula, dice: Dice, key: str, title: str
) -> tuple[Figure, tuple[Throw, ...]]:
    # Each size of die has its own name, so a typed face cannot land on another.
    faces = {each: dice.roll(f"{key}_d{each.sides}", each.sides, each.count, title) for each in formula.root.dice}
    figure = roller.scope.figure(formula, key.capitalize(), request.level, faces)
    if key == "damage" or (isinstance(request, TypedDice) and request.is_damage):
        chance = request.chance if isinstance(request, Attack) and isinstance(request.chance, str) else ""
        figure = figure.plus(*on_damage(roller.effects, request.title, chance))
    return figure.rounded_down(), tuple(Throw(each.sides, rolled) for each, rolled in faces.items())


def _rollable(roller: Roller, request: Request, typed: str) -> Formula:
    """Whatever is wrong with it is found before a die is thrown."""
    formula = parse(typed, dice=True)
    least_and_most(formula, roller.scope.reader(request.level))
    return formula


def _with_amount(rolled: Rolled, amount: Figure) -> Rolled:
    return replace(rolled, amount=ShownFigure.of(amount), hundredths=hundredths(amount.value))
