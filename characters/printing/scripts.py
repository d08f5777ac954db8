"""What to say when no font has some letters."""

import unicodedata

EAST_ASIAN = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "BOPOMOFO", "IDEOGRAPHIC", "FULLWIDTH", "HALFWIDTH")
FIRST_EMOJI = "\U0001f300"
# For Debian and Ubuntu, and for Fedora.
CJK = ("fonts-noto-cjk", "google-noto-sans-cjk-fonts")
EMOJI = ("fonts-noto-color-emoji", "google-noto-color-emoji-fonts")
THE_REST = ("fonts-noto-core", "google-noto-fonts-all")


def advice(missing: set[str]) -> str:
    kinds = sorted({_kind(character) for character in missing})
    names = ", ".join(name for name, _ in kinds[:4])
    apt, dnf = (" ".join(sorted({packages[system] for _, packages in kinds})) for system in (0, 1))
    return (
        f"The computer that made this has no font for some characters ({names}), so they are missing. "
        f"Install {apt} on it with apt, or {dnf} with dnf, then start Musterbook again."
    )


def _kind(character: str) -> tuple[str, tuple[str, str]]:
    """A letter's Unicode name starts with its script."""
    script = unicodedata.name(character, "").partition(" ")[0]
    if script.startswith(EAST_ASIAN):
        return "Chinese, Japanese or Korean", CJK
    if script and unicodedata.category(character)[0] in "LM":
        return script.title(), THE_REST
    return ("emoji", EMOJI) if character >= FIRST_EMOJI else ("symbols", THE_REST)
