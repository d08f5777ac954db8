import logging
import re

# Every token is a run of at least this many such characters, and no word in an address is that long.
LONG_WORD = re.compile(r"[\w:-]{24,}", re.ASCII)
ID = re.compile(r"[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}")
MAY_HOLD_A_TOKEN = ("PATH_INFO", "QUERY_STRING", "HTTP_REFERER", "HTTP_COOKIE", "HTTP_AUTHORIZATION")


class WithoutTokens(logging.Formatter):
    """Blanks a request's tokens wherever they turn up: in its address, or quoted by an exception."""

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        sent = getattr(getattr(record, "request", None), "META", {})
        for word in LONG_WORD.findall(" ".join(sent.get(key, "") for key in MAY_HOLD_A_TOKEN)):
            if not ID.fullmatch(word):
                text = text.replace(word, "[token]")
        return text
