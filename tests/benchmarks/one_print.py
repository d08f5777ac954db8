"""The print that is set against Chromium, and that other slow work is set against."""

from itertools import count

from characters.printing import printouts

_serials = count()


def sheet_html(campaign):
    [html] = printouts.sheet(campaign.characters.get(name="Lt. Ranil"), "a4", explained=False, for_gm=False).documents
    return html


def as_new(html):
    """The pool keeps what it has drawn, and a comment makes it another document."""
    return f"{html}<!-- {next(_serials)} -->"
