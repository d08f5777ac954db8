"""Slow spots in WeasyPrint and its libraries, which have no setting for them. Only a renderer process takes these.

None changes what is drawn, and a test holds them to that when a pin or the stylesheet moves.
"""

import re
import zlib
from collections.abc import Callable, Iterable
from types import SimpleNamespace
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])
_UNUSED_DEFAULT = re.compile(r"^(::(foot)?note-|\[dir|:is.*\[dir).*\}$", re.MULTILINE)


def take() -> None:
    import pydyf
    from tinyhtml5 import inputstream
    from weasyprint.layout import inline
    from weasyprint.text import line_break

    inputstream.characters_until_regex = _Runs()
    # pydyf asks for zlib's highest level, which takes several times as long as its usual one to save very little.
    pydyf.zlib = SimpleNamespace(**{**vars(zlib), "compressobj": lambda level: zlib.compressobj()})
    inline.strut = _once_for_each_style(inline.strut)
    line_break.get_font_description = _once_for_each_style(line_break.get_font_description)
    _trim_the_default_styles()
    _begin_styles_with_initial_values()


def with_room_on_the_stack(function: Function) -> Function:
    """CPython maps and unmaps memory whenever a call crosses the end of a chunk of its stack (its issue 142183).

    A layout does so thousands of times. A frame of over half a megabyte gets a whole one, and the rest is theirs.
    """
    function.__code__ = function.__code__.replace(co_stacksize=2**16)
    return function


class _Runs(dict[Any, re.Pattern[str]]):
    """tinyhtml5 keeps these patterns under the wrong key, and so builds one afresh for every attribute."""

    def __missing__(self, key: tuple[Iterable[str], bool]) -> re.Pattern[str]:
        characters, is_of_them = key
        self[key] = re.compile(f"[{'' if is_of_them else '^'}{re.escape(''.join(characters))}]+")
        return self[key]


def _once_for_each_style(work_out: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """A style is a dictionary, so it cannot be a cache's key. The answer is kept on it."""

    def remembering(style: Any) -> Any:
        kept = vars(style)
        if work_out.__name__ not in kept:
            kept[work_out.__name__] = work_out(style)
        return kept[work_out.__name__]

    return remembering


def _trim_the_default_styles() -> None:
    """WeasyPrint styles the footnotes, notes and list marker that each element might have, and asks its `dir`."""
    import weasyprint

    rules = _UNUSED_DEFAULT.sub("", weasyprint.html.UA).replace("\n::marker", "\nli::marker")
    weasyprint.UA_STYLESHEET = weasyprint.CSS(string=rules)


def _begin_styles_with_initial_values() -> None:
    """WeasyPrint takes each property that no rule sets through the whole cascade, only to find its initial value."""
    from weasyprint.css import ComputedStyle
    from weasyprint.css.properties import INHERITED, INITIAL_NOT_COMPUTED, INITIAL_VALUES

    worked_out = {*INHERITED, *INITIAL_NOT_COMPUTED, "page", "position", "float"}
    initial = {key: value for key, value in INITIAL_VALUES.items() if key not in worked_out and "decoration" not in key}
    begin = ComputedStyle.__init__

    def begin_filled(style: Any, *arguments: Any) -> None:
        begin(style, *arguments)
        style.update(initial)
        for key in style.cascaded:
            style.pop(key, None)

    ComputedStyle.__init__ = begin_filled
