"""Which typed words would give a hidden character away. `campaign.masking` applies this wherever they are read."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache

from django.db.models import BooleanField, ExpressionWrapper, Q
from django.http import HttpRequest, HttpResponse

from campaign.access import Viewer
from campaign.masking import masked_by
from campaign.models import Campaign
from characters.access import IN_PLAIN_SIGHT
from characters.common_words import COMMON_WORDS
from characters.models import Character, PlayerLine
from characters.names import WORD, ascii_lower, phrase, spelling, stem

IN_ITS_PLACE = "someone"
_ARTICLES = ("the", "a", "an")
_BETWEEN_WORDS_OF_A_NAME = re.compile(r"\.?[ \-–]*")


class Mask:
    """Puts "someone" for each hidden name, and for each distinctive word of one.

    What a player typed stands, since masking a guess would tell them that it was right. `players_lines` gives the
    `phrase` of each line of theirs that has a word in it.
    """

    def __init__(
        self,
        familiar: Iterable[str] = (),
        hidden: Iterable[str] = (),
        players_lines: Callable[[str], Iterable[str]] = lambda word: (),
    ) -> None:
        self._secrets = _secrets(frozenset(familiar), frozenset(hidden))
        self._players_lines = players_lines

    def apply(self, text: str, *, quoting: bool = False, just_typed: frozenset[str] = frozenset()) -> str:
        """A text that is `quoting` may have a player's line inside it. Any other is theirs whole, or not at all."""
        for start, end in reversed(self._spans(text, quoting, just_typed)):
            text = text[:start] + IN_ITS_PLACE + text[end:]
        return text

    def found_in(self, text: str) -> set[str]:
        return {text[start:end] for start, end in self._spans(text)}

    def _spans(self, text: str, quoting: bool = False, just_typed: Iterable[str] = ()) -> list[tuple[int, int]]:
        if not self._secrets.names or not self._secrets.may_be_in(text):
            return []
        found = list(WORD.finditer(text))
        words = tuple(spelling(each[0]) for each in found)
        secret = self._secrets.places_in([each[0] for each in found], words)
        lines = {line for place in secret for line in self._players_lines(words[place])}
        for line in lines | set(map(phrase, just_typed)):
            theirs = tuple(line.split())
            if quoting or theirs == words:
                secret -= set(_places_of(theirs, words))
        secret |= {place - 1 for place in secret if place and words[place - 1] in _ARTICLES}
        spans: list[tuple[int, int]] = []
        for place in sorted(secret):
            start, end = found[place].span()
            if spans and _BETWEEN_WORDS_OF_A_NAME.fullmatch(text, spans[-1][1], start):
                start = spans.pop()[0]
            spans.append((start, end))
        return spans


class _Secrets:
    """The hidden names, indexed so that a text costs the same however many there are."""

    def __init__(self, familiar: frozenset[str], hidden: frozenset[str]) -> None:
        self._shared = {form for name in familiar for word in WORD.findall(name) for form in _forms(word)}
        self._words = {form for name in hidden for form in self._distinctive(name)}
        # Whole names, by their first word: "Old Captain" has no distinctive word, nor "Bandit 2" beside "Bandit 1".
        self.names: dict[str, set[tuple[str, ...]]] = defaultdict(set)
        in_sight = " | ".join(f" {phrase(name)} " for name in familiar)
        for name in {phrase(way) for each in hidden for way in (each, stem(each))}:
            words = tuple(name.split())
            if words and not name.isdecimal() and not (self._shared.issuperset(words) and f" {name} " in in_sight):
                self.names[words[0]].add(words)
        self._lengths = {first: set(map(len, names)) for first, names in self.names.items()}

    def may_be_in(self, text: str) -> bool:
        return any(spelling(word) in self.names or self._is_secret(word) for word in set(WORD.findall(text)))

    def places_in(self, as_typed: list[str], words: tuple[str, ...]) -> set[int]:
        places = {place for place, word in enumerate(as_typed) if self._is_secret(word)}
        for place, word in enumerate(words):
            for length in self._lengths.get(word, ()):
                if words[place : place + length] in self.names[word]:
                    places.update(range(place, min(place + length, len(words))))
        return places

    def _is_secret(self, word: str) -> bool:
        return not self._words.isdisjoint(_forms(word)) and spelling(word) not in self._shared

    def _distinctive(self, name: str) -> Iterator[str]:
        for word in WORD.findall(name):
            if len(word) > 1 and not word.isdecimal() and COMMON_WORDS.isdisjoint(_singular(spelling(word))):
                yield from _forms(word) - self._shared - COMMON_WORDS


_secrets = lru_cache(maxsize=64)(_Secrets)


@lru_cache(maxsize=20_000)
def _forms(word: str) -> frozenset[str]:
    """“O’Neils” is also “oneil” and “neil”."""
    pieces = (piece for piece in ascii_lower(word).split("'") if len(piece) > 2)
    return frozenset(form for each in (spelling(word), *pieces) for form in _singular(each))


def _singular(word: str) -> set[str]:
    """It may be that already."""
    if len(word) < 4:
        return {word}
    return {word, re.sub(r"(?<=[sxh])es$|(?<!s)s$", "", word)}


def _places_of(line: tuple[str, ...], words: tuple[str, ...]) -> Iterator[int]:
    for start in range(len(words)):
        if words[start : start + len(line)] == line:
            yield from range(start, start + len(line))


def name_mask(viewer: Viewer) -> Mask | None:
    return None if viewer.is_gm else _mask(viewer.campaign, Q(player=viewer.member))


def handout_mask(character: Character) -> Mask:
    """For a printed sheet, which anyone at the table may pick up."""
    return _mask(character.campaign, Q(pk=character.pk))


def table_mask(campaign: Campaign) -> Mask:
    """For a player who knows only those in plain sight."""
    return _mask(campaign)


def hidden_names_in(text: str, viewer: Viewer) -> set[str]:
    """To warn a GM. A player is told nothing, since the warning would itself give a name away."""
    return table_mask(viewer.campaign).found_in(text) if viewer.is_gm else set()


def mask_for_players(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Once a view has asked who its viewer is, all that it reads is masked for them."""

    def middleware(request: HttpRequest) -> HttpResponse:
        with masked_by(lambda: name_mask(request.viewer) if hasattr(request, "viewer") else None):
            return get_response(request)

    return middleware


def _mask(campaign: Campaign, also_known: Q | None = None) -> Mask:
    is_known = ExpressionWrapper(IN_PLAIN_SIGHT | (also_known or Q()), BooleanField())
    everyone = list(campaign.characters.order_by().values_list("name", is_known))
    familiar = {name for name, known in everyone if known}
    hidden = {*(name for name, _ in everyone), *campaign.former_secret_names} - familiar

    @cache
    def players_lines(word: str) -> list[str]:
        lines = PlayerLine.objects.filter(campaign=campaign, phrase__contains=word)
        return list(lines.values_list("phrase", flat=True))

    return Mask(familiar, hidden, players_lines)
