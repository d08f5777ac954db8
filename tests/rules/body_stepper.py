"""Time passing one second at a time, written plainly from the rules as a check on the fast version."""

import math
from fractions import Fraction
from types import SimpleNamespace

from rules.body.charts import doubles, sphere

SHARES = {"body": 1, "head": Fraction(3, 5), "neck": Fraction(1, 2), "arm": Fraction(2, 3), "leg": Fraction(3, 4)}
VITAL = ("body", "head", "neck")


def add(holder, kind, points):
    setattr(holder, kind, getattr(holder, kind) + points)


class Stepper:
    def __init__(self, profile, state, now, dice):
        self.profile, self.house, self.t, self.dice = profile, profile.house, now, dice
        self.parts = {
            each.part.value: SimpleNamespace(
                name=each.part.value,
                maximum=math.ceil(SHARES[each.part.value.split("_")[-1]] * profile.body_dp),
                bludgeoning=each.bludgeoning,
                penetrating=each.penetrating,
                meter=each.meter,
                every=each.bleeding_every,
                due=(now // 60 + each.minutes_to_roll) * 60,
            )
            for each in state.parts
        }
        self.body, self.head = self.parts["body"], self.parts["head"]
        self.wounds = [
            SimpleNamespace(
                part=each.part.value,
                bludgeoning=each.left - each.penetrating,
                penetrating=each.penetrating,
                injury=each.injury,
                permanent=each.permanent,
                deadly=each.deadly,
                only_blood=each.bled == each.points,
                cut=each.type == "penetrating" and each.bled < each.points,
            )
            for each in state.wounds
        ]
        self.vp_lost, self.round, self.hour, self.held = state.vp_lost, state.round_ep, state.hour_ep, state.held_ep
        self.pace, self.pace_at = state.pace.value, now - state.pace_for
        self.row, self.row_at, self.hardest = state.row, now - state.row_for, int(state.effort)
        self.strained_at = -math.inf if state.since_strain is None else now - state.since_strain
        self.unconscious, self.fell_at = state.unconscious, now + state.out_for - 60
        self.stopped, self.care = state.dying or state.dead, state.under_care

    def report(self):
        return {
            "vp_lost": self.vp_lost,
            "ep_lost": {"round": self.round, "hour": self.hour, "held": self.held},
            "pace": self.pace,
            "parts": {
                name: {
                    "maximum": part.maximum,
                    "bludgeoning": part.bludgeoning,
                    "penetrating": part.penetrating,
                    "bleeding_every": part.every,
                }
                for name, part in self.parts.items()
            },
            "injuries": [
                {"part": each.part, "points": each.injury, "permanent": each.permanent, "deadly": each.deadly}
                for each in self.wounds
                if each.injury
            ],
        }

    def wounds_of(self, part):
        return [each for each in self.wounds if each.part == part.name]

    def run(self, seconds):
        for _ in range(seconds):
            if self.stopped:
                return
            self.t += 1
            was_bleeding = any(part.every for part in self.parts.values())
            if self.pace == "awake":
                self.pay_row()
                self.pay_hour()
            for part in self.parts.values() if was_bleeding else ():
                if part.every and part.due == self.t and not self.stopped:
                    self.bleed(part)
            if self.stopped:
                return
            if self.row <= 2:
                self.returns()
            if not was_bleeding:
                self.heal()
            if self.unconscious and self.t >= self.fell_at + 60 and self.may_wake():
                self.unconscious = False
            if self.pace == "asleep" and self.t - self.pace_at == 8 * 3600:
                self.set_pace("daily")
            if self.t % 12 == 0:
                self.sleep_save()

    def ep(self):
        return self.profile.ep - self.round - self.hour - self.held

    def score(self, part):
        return part.maximum - part.bludgeoning - part.penetrating

    def penalty(self):
        return min(0, self.ep()) + min(0, self.score(self.body)) + min(0, self.score(self.head))

    def set_pace(self, pace):
        self.round, self.held, self.row = self.round + self.held, 0, 0
        if pace != self.pace:
            self.pace, self.pace_at = pace, self.t

    def collapse(self):
        if self.ep() <= -self.profile.ep:
            self.set_pace("awake")

    def pay_row(self):
        on_row = self.t - self.row_at
        if not self.row or on_row % {1: 86400, 2: 3600, 3: 600, 4: 60}.get(self.row, 12):
            return
        if self.row > 3:
            self.round += max(1, self.row - 4)
        else:
            self.held += 1
            if on_row % 86400 == 0:
                self.hour, self.held = self.hour + self.held, 0
        self.collapse()

    def pay_hour(self):
        hours, seconds = divmod(self.t - self.pace_at, 3600)
        if seconds == 0:
            if hours >= 9:
                self.hour += self.hardest
                self.collapse()
            self.hardest = 1 if self.row <= 2 else 2 if self.row <= 4 else 4

    def returns(self):
        if self.t % 12 == 0 and self.strained_at < self.t - 12:
            for _ in range(min(self.round, self.house.ep_a_round)):
                self.hour += self.round % 10 == 0
                self.round -= 1
        if self.t % 60 == 0 and self.strained_at < self.t - 60:
            self.vp_lost = max(0, self.vp_lost - self.house.vp_a_minute)
        if self.pace != "awake" and self.t % (900 if self.pace == "asleep" or self.unconscious else 2700) == 0:
            self.hour = max(0, self.hour - 1)

    def heal(self):
        periods = {
            "injury": self.house.injury_days * 864_000,
            "penetrating": self.house.penetrating_hours * 36_000,
            "bludgeoning": self.house.bludgeoning_minutes * 600,
        }
        gain = self.profile.constitution * (2 if self.care else 1)
        for part in self.parts.values():
            before, part.meter = part.meter, part.meter + gain
            if not (part.bludgeoning or part.penetrating):
                continue
            # Every period is a multiple of 600.
            for reading in range(before // 600 * 600 + 600, part.meter + 1, 600):
                for kind, period in periods.items():
                    if reading % period == 0:
                        self.heal_a_point(part, kind)

    def heal_a_point(self, part, kind):
        wounds = self.wounds_of(part)
        if kind == "injury":
            for wound in [each for each in wounds if each.injury > each.permanent][:1]:
                wound.injury -= 1
        elif getattr(part, kind) and part.bludgeoning + part.penetrating > sum(each.injury for each in wounds):
            add(part, kind, -1)
            above_injury = [each for each in wounds if each.bludgeoning + each.penetrating > each.injury]
            wound = ([each for each in above_injury if getattr(each, kind)] or above_injury)[0]
            if not getattr(wound, kind):
                other = "penetrating" if kind == "bludgeoning" else "bludgeoning"
                holder = next(each for each in wounds if getattr(each, kind))
                for giver, taker, what in ((holder, wound, kind), (wound, holder, other)):
                    add(giver, what, -1)
                    add(taker, what, 1)
            add(wound, kind, -1)
            self.wounds = [each for each in self.wounds if each.bludgeoning or each.penetrating]

    def may_wake(self):
        def fully_healed(part):
            permanent = sum(each.permanent for each in self.wounds_of(part))
            return self.score(part) > 0 and part.bludgeoning + part.penetrating == permanent

        all_above = all(self.score(part) > 0 for part in self.parts.values())
        return all_above or (fully_healed(self.body) and fully_healed(self.head))

    def sleep_save(self):
        if self.ep() > 0 or self.row > 2 or self.pace == "asleep" or self.unconscious:
            return
        target = self.profile.willpower + self.profile.constitution + self.penalty()
        rolled = 1 <= target < 100 or self.dice.rolled_ahead("sleep_save")
        if (self.dice.roll("sleep_save", 100)[0] if rolled else 50) > target:
            self.set_pace("asleep")

    def bleed(self, part):
        lost = part.bludgeoning + part.penetrating if self.score(part) < 0 else part.penetrating
        low = min(0, self.ep()) + min(0, self.score(self.body))
        target = sphere(self.profile.constitution) - doubles(lost) + 10 + sphere(low)
        faces = self.dice.roll("bleeding", 10, 2)
        if target - sum(faces) >= 8:
            part.every = part.every * 2 if part.every * 2 <= 60 else None
        if part.every:
            part.due = self.t + 60 * part.every
        if sum(faces) > target:
            self.lose_blood(part, doubles(sum(faces) - target), "head" if 10 in faces else "body")

    def lose_blood(self, part, points, drained):
        losses = {drained: math.ceil(points / 2)}
        losses[part.name] = losses.get(part.name, 0) + points // 2
        losses = {name: loss for name, loss in losses.items() if loss}
        records = {}
        for name, loss in losses.items():
            records[name] = self.record_for_blood(self.parts[name], bleeds=name == part.name)
            records[name].penetrating += loss
            self.parts[name].penetrating += loss
            self.parts[name].meter = 0
        for name, loss in losses.items():
            each = self.parts[name]
            if loss > doubles(self.profile.resist_death):
                self.injury_roll(each, loss, records[name])
            if not each.every and (self.score(each) < 0 or self.house.more_blood):
                each.every, each.due = 1, self.t + 60
        if any(self.score(each) < -10 * each.maximum for each in (self.body, self.head)):
            self.die()

    def record_for_blood(self, part, bleeds):
        wounds = self.wounds_of(part)
        if bleeds:
            return ([each for each in wounds if each.cut] or wounds)[-1]
        running = [each for each in wounds if each.only_blood and not each.injury]
        return running[-1] if running and not part.meter else self.new_record(part)

    def new_record(self, part):
        points = dict.fromkeys(("bludgeoning", "penetrating", "injury", "permanent", "deadly"), 0)
        self.wounds.append(SimpleNamespace(part=part.name, only_blood=True, cut=False, **points))
        return self.wounds[-1]

    def die(self):
        self.stopped = True
        self.set_pace("daily")

    def injury_roll(self, part, loss, record):
        if self.profile.special and all(self.score(each) > 0 for each in self.parts.values()):
            return
        danger, pool = doubles(max(0, -self.score(part))), sphere(self.penalty())
        result = sum(self.dice.roll("injury", 10, 2)) + self.profile.resist_death + pool

        def share(whole, name, depth):
            return math.ceil(Fraction(whole * self.dice.roll(name, 100)[0], 100)) if result <= danger - depth else 0

        points = share(loss, "injury_percent", 0)
        permanent = share(points, "permanent_percent", 3)
        deadly = share(permanent, "deadly_percent", 6)
        if points:
            if record.bludgeoning + record.penetrating > loss:
                record.penetrating -= loss
                record = self.new_record(part)
                record.penetrating = loss
            record.injury, record.permanent, record.deadly = points, permanent, deadly
        if deadly and part.name in VITAL:
            self.die()
        if result <= danger + 3 and (part.name in VITAL or deadly) and not self.unconscious:
            target = self.profile.willpower + self.profile.constitution - danger
            if self.house.injury_save_on_d100:
                fails = self.dice.roll("injury_save", 100)[0] > target + self.penalty()
            else:
                fails = sum(self.dice.roll("injury_save", 10, 2)) > target + pool
            if fails:
                self.unconscious, self.fell_at = True, self.t
                self.set_pace("daily")
