"""Finds words whatever their case and accents.

The database only narrows the field. What decides is the text as its reader is shown it, so a masked name finds nothing.
"""

from collections.abc import Callable, Iterable

from django.db.models import Q

from characters.names import ascii_lower

_WORDS_SENT_TO_THE_DATABASE = 3


class Search:
    def __init__(self, typed: str = "") -> None:
        self._words = sorted(ascii_lower(typed).replace('"', " ").split(), key=len, reverse=True)

    @property
    def longest_words(self) -> list[str]:
        """Folded. These are all that the database is asked about."""
        return self._words[:_WORDS_SENT_TO_THE_DATABASE]

    def narrow(self, has_word: Callable[[str], Q]) -> Q:
        return Q(*map(has_word, self.longest_words))

    def finds(self, texts: Iterable[str]) -> bool:
        if not self._words:
            return True
        shown = ascii_lower(" ".join(texts))
        return all(word in shown for word in self._words)
