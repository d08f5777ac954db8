"""What a GM can turn on or off for a character, by the word that its button sends."""

from typing import NamedTuple


class Switch(NamedTuple):
    """Sets `field` to `value`. `done` tells of it, in a message and in the character's log."""

    field: str
    value: bool
    done: str


SWITCHES = {
    "reveal": Switch("hidden", False, "Revealed"),
    "hide": Switch("hidden", True, "Hidden"),
    "share": Switch("shared", True, "Sheet shared"),
    "unshare": Switch("shared", False, "Sheet no longer shared"),
    "retire": Switch("retired", True, "Retired"),
    "restore": Switch("retired", False, "Restored"),
    "park": Switch("parked", True, "Taken off the clock"),
    "unpark": Switch("parked", False, "Put back on the clock"),
    "follow": Switch("followed", True, "Now travels with the party"),
    "unfollow": Switch("followed", False, "No longer travels with the party"),
    "make_pc": Switch("is_npc", False, "Made a player character"),
    "make_npc": Switch("is_npc", True, "Made an NPC"),
}
