"""A note's text as HTML. It can hold no markup of its own and load nothing, and its cost follows its length."""

import re

from django.utils.html import format_html
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.token import Token

_SAFE_ADDRESS = re.compile(r"https?://|mailto:|/(?!/)", re.IGNORECASE)
_DEEPEST = 16
# The page has the first two levels.
_HEADINGS = {"h1": "h3", "h2": "h4", "h3": "h5"}


class _Parser(MarkdownIt):
    def __init__(self) -> None:
        super().__init__("js-default", {"html": False, "breaks": True, "maxNesting": _DEEPEST})
        # One long reference, used thousands of times, would make a page of a hundred megabytes.
        self.disable(["image", "reference"])

    def validateLink(self, url: str) -> bool:
        return bool(_SAFE_ADDRESS.match(url))


_WITH_TABLES = _Parser()
_WITHOUT_TABLES = _Parser().disable("table")


def as_html(text: str) -> SafeString:
    # Short rows are padded to the width of their head, so a few lines could ask for millions of cells.
    lines = text.splitlines()
    most_cells = len(lines) * max((line.count("|") for line in lines), default=0)
    parser = _WITH_TABLES if most_cells <= len(text) else _WITHOUT_TABLES
    tokens = parser.parse(text)
    # The parser drops what lies deeper, and often all that follows it.
    if any(token.level >= _DEEPEST - 1 for token in tokens):
        return format_html('<div class="prose">{}</div>', text)
    for token in tokens:
        for each in (token, *(token.children or ())):
            _fit_to_the_page(each)
    return SafeString(parser.renderer.render(tokens, parser.options, {}))


def first_line(text: str) -> str:
    """Without its marks."""
    inline = next((token.children for token in _WITHOUT_TABLES.parse(text[:300].split("\n")[0]) if token.children), [])
    return "".join(token.content for token in inline) or "Note"


def _fit_to_the_page(token: Token) -> None:
    if token.type.startswith("heading_"):
        token.tag = _HEADINGS.get(token.tag, "h6")
    elif token.type == "link_open":
        token.attrs["rel"] = "nofollow noreferrer"
    elif token.type in ("table_open", "fence", "code_block"):
        # These scroll sideways, which a keyboard must be able to do too.
        token.attrs["tabindex"] = 0
    elif alignment := token.attrs.pop("style", None):
        token.attrs["class"] = str(alignment).removeprefix("text-align:")
