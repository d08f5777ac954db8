"""NPC cards, six to a page. What one card has no room for runs on to another."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from unicodedata import east_asian_width

from django.template.loader import render_to_string
from django.utils.text import Truncator

from campaign.models import Campaign
from characters.models import Character
from characters.printing import tracks
from characters.printing.aids import at_a_glance
from characters.sheet import Sheet
from characters.templatetags.sheets import changes_of, game_day
from rules.items import Item

CARDS_A_PAGE = 6
# In millimetres, as paper.css sets them. The head is the name, the stats and the figures.
CARD = 75
LINE = 3.55
NAME = 10
HEAD = 27
LIMBS = 12
TRACK_WIDTH = 63
LETTERS_A_LINE = 64
LETTERS_OF_A_PART = 10
LONGEST_DESCRIPTION = 200


@dataclass(frozen=True)
class Mention:
    """A roll, counter, effect or skill, as a card lists it."""

    name: str
    text: str

    @property
    def width(self) -> float:
        """In small letters, on the generous side."""
        return sum(map(_width, f"{self.name} {self.text} · "))


def _width(letter: str) -> float:
    if letter in "MW" or east_asian_width(letter) == "W":
        return 2.4
    return 1.5 if letter.isupper() else 1


def cards_of(characters: Sequence[Character]) -> list[dict[str, Any]]:
    return [card for character in characters for card in _cards(character)]


def page_count(cards: Sequence[Any]) -> int:
    return -(-len(cards) // CARDS_A_PAGE)


def pages_html(campaign: Campaign, cards: Sequence[dict[str, Any]], paper: str) -> Iterator[str]:
    """A document for each page, so that they are drawn side by side and show progress."""
    pages = page_count(cards)
    for page in range(pages):
        on_it = cards[page * CARDS_A_PAGE : (page + 1) * CARDS_A_PAGE]
        context = {"campaign": campaign, "paper": paper, "cards": on_it, "page": page + 1, "pages": pages}
        yield render_to_string("characters/paper/cards.html", context)


def _cards(character: Character) -> Iterator[dict[str, Any]]:
    glance = at_a_glance(character)
    sheet = glance["sheet"]
    parts = tracks.of_parts(sheet, in_a_row=20, most_rows=1)
    pools = tracks.of_pools(sheet, in_a_row=25 if parts else 20, most_rows=2 if parts else 4)
    boxes = sum(_height(track, label_lines=1 if parts else 2) for track in pools)
    room = CARD - HEAD - boxes - (LIMBS if parts else 0)
    if any(changed for _, changed in sheet.stats_in_play):
        room -= LINE
    if any(len(line.view.name) > LETTERS_OF_A_PART for line in parts):
        room -= LINE
    groups = [list(_rolls(sheet)), list(_counters_and_effects(character, sheet)), list(_skills_and_powers(sheet))]
    first, *more = _dealt(groups, lines_left=int(room / LINE))
    yield {**glance, "parts": parts, "tracks": pools, "paragraphs": first, "number": 1, "of": 1 + len(more)}
    for number, paragraphs in enumerate(more, 2):
        yield {"sheet": sheet, "paragraphs": paragraphs, "number": number, "of": 1 + len(more)}


def _height(track: tracks.Track, label_lines: int) -> float:
    label = LINE * (label_lines + (track.points_a_box > 1))
    return max(TRACK_WIDTH * track.height / track.width + 0.5, label)


def _dealt(groups: list[list[Mention]], lines_left: float) -> list[list[list[Mention]]]:
    """Each card's paragraphs. A group starts a new line, and no mention is split between two cards."""
    cards: list[list[list[Mention]]] = [[]]
    for group in filter(None, groups):
        lines_left = int(lines_left)
        cards[-1].append([])
        for mention in group:
            lines = mention.width / LETTERS_A_LINE
            if lines > lines_left:
                cards.append([[]])
                lines_left = int((CARD - NAME) / LINE)
            cards[-1][-1].append(mention)
            lines_left -= lines
    return cards


def _rolls(sheet: Sheet) -> Iterator[Mention]:
    for each in sheet.with_saved_rolls:
        roll = str(each.roll) if isinstance(each, Item) else f"level {each.level}, {each.roll}"
        yield _described(each, roll)


def _counters_and_effects(character: Character, sheet: Sheet) -> Iterator[Mention]:
    for counter in character.counters.all():
        yield _mention(counter.name, f"{counter.value} of {counter.maximum}" if counter.maximum else str(counter.value))
    for item in sheet.character.items:
        if item.is_at_hand and item.quantity > 1:
            yield _mention(item.name, f"× {item.quantity}")
    for effect in sheet.character.effects:
        ends = "" if effect.ends_at is None else f"until {game_day(effect.ends_at, sheet)}"
        yield _mention(effect.name, ", ".join(filter(None, (changes_of(effect, sheet), ends))))


def _skills_and_powers(sheet: Sheet) -> Iterator[Mention]:
    """All that has no roll, and is worth a mention."""
    for skill in sorted(sheet.character.skills, key=lambda skill: -skill.level):
        if not skill.roll:
            plain = Mention("", f"{Truncator(skill.name).chars(40)} {skill.level}")
            yield _described(skill, f"level {skill.level}") if skill.text else plain
    yield from (_described(power, f"level {power.level}") for power in sheet.powers if not power.roll)
    yield from (_described(item) for item in sheet.character.items if item.text and item.is_at_hand and not item.roll)


def _described(row: Any, numbers: str = "") -> Mention:
    """A card has room for only the start of a description."""
    text = Truncator(" ".join(row.text.split())).chars(LONGEST_DESCRIPTION)
    return _mention(row.name, ". ".join(filter(None, (numbers, text))))


def _mention(name: str, text: str) -> Mention:
    return Mention(Truncator(name).chars(40), text)
