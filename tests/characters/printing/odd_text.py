"""Shapes of text that cost a renderer far more than ordinary words, unless they are set with care."""

ORDINARY = "They waited until the mules were in the water, and then a bolt found Ranil. "
SHAPES = {
    "unbroken letters": "W",
    "one-letter lines": "a\n",
    "one-letter paragraphs": "a\n\n",
    "Unicode's line separators": "a\N{LINE SEPARATOR}",
    "narrow words": "i ",
    "brackets": "( ",
    "no-break spaces": "a\N{NO-BREAK SPACE}",
    "soft hyphens": "a\N{SOFT HYPHEN}",
    "tabs": "a\t",
    "combining marks": "\N{COMBINING ACUTE ACCENT}",
    "letters under many marks": "e" + "\N{COMBINING ACUTE ACCENT}" * 9,
    "right to left": "שלום",
    "changes of direction": "aש",
    "emoji": "🐉",
}


def filled(unit, length):
    return (unit * length)[:length]
