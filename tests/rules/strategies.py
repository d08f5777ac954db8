from fractions import Fraction

from hypothesis import strategies as st

from rules.calendar import Calendar, Date
from rules.energion.character import Character
from rules.energion.species import BOOK_SPECIES, STAT_NAMES, Species
from rules.house import HouseRules
from rules.items import Item
from rules.skills import Skill, SkillKind
from rules.years import Month


def eight(low, high):
    return st.fixed_dictionaries(dict.fromkeys(STAT_NAMES, st.integers(low, high)))


species = st.sampled_from(BOOK_SPECIES) | st.builds(Species, st.just("Made up"), eight(1, 899))
factors = st.integers(100, 500).map(lambda hundredths: Fraction(hundredths, 100))
items = st.builds(
    Item,
    st.just("Thing"),
    st.integers(0, 60_000).map(lambda grams: Fraction(grams, 1000)),
    st.integers(0, 5),
    st.booleans(),
    st.none() | factors,
    st.sampled_from(range(0, 101, 10)),
)
skills = st.builds(Skill, st.just("Knack"), st.sampled_from(SkillKind), st.integers(0, 40))
characters = st.builds(
    Character,
    eight(1, 999),
    species,
    skills=st.lists(skills, max_size=4).map(tuple),
    items=st.lists(items, max_size=4).map(tuple),
    encumbrance_factor=factors,
    appearance=st.integers(0, 999),
)
houses = st.builds(
    HouseRules,
    limit_agility_strength=st.booleans(),
    rolled_pool=st.integers(0, 800),
    designed_total=st.integers(0, 1200),
    carry_time_in_percent=st.booleans(),
    load_slows_reactions=st.booleans(),
)


@st.composite
def _own_calendars(draw):
    names = draw(st.permutations(["Thaw", "Thaw Eve", "High (Sun)", "Night", "Sun", "Ærra Gēola", "May"]))
    lengths = st.tuples(st.integers(1, 40), st.integers(0, 9), st.just(False))
    named_days = st.sampled_from([(1, 0, True), (0, 1, True)])
    months = [Month(name, *draw(lengths | named_days)) for name in names[: draw(st.integers(0, len(names)))]]
    months.insert(draw(st.integers(0, len(months))), Month("Month 2", *draw(lengths)))
    return Calendar(
        Date(draw(st.integers(-5, 2000))),
        tuple(months),
        draw(st.sampled_from(["#", "2R###", "# of the Light", "Year-#", "1#0"])),
        draw(st.sampled_from([(1,), (4,), (3, 9), (4, 100, 400), (2, 4, 8, 16)])),
        draw(st.sampled_from([(), ("Sun", "Moon day"), ("Thaw", "B", "C", "D", "E")])),
        draw(st.integers(0, 4)),
    )


calendars = st.just(Calendar()) | _own_calendars()
