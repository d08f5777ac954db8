"""Finding and rewriting the names in a stored formula, which is blank or has been read before."""

from collections.abc import Callable
from contextlib import suppress

from rules.formulas.parsing import parse
from rules.formulas.tree import FormulaError, Name, Node, OfSkill, folded


def bracketed(name: str) -> str:
    return f"[{name.replace(']', ']]')}]"


def written(name: str) -> str:
    """A name as a formula must have it: in square brackets, unless it reads as one word."""
    with suppress(FormulaError):
        if parse(name).root == Name(0, len(name), name):
            return name
    return bracketed(name)


def names_in(text: str) -> set[str]:
    """Folded."""
    return {folded(each.name) for each in _references(text) if isinstance(each, Name)}


def skills_in(text: str) -> list[str]:
    return [each.skill for each in _references(text) if isinstance(each, OfSkill)]


def with_name(text: str, old: str, new: str) -> str:
    def renamed(leaf: Node) -> str | None:
        return written(new) if isinstance(leaf, Name) and folded(leaf.name) == folded(old) else None

    return _rewritten(text, renamed)


def with_skills(text: str, new_name: Callable[[str], str]) -> str:
    def renamed(leaf: Node) -> str | None:
        if isinstance(leaf, OfSkill) and (name := new_name(leaf.skill)) != leaf.skill:
            return ("Chance" if leaf.is_chance else "Level") + bracketed(name)
        return None

    return _rewritten(text, renamed)


def _references(text: str) -> tuple[Name | OfSkill, ...]:
    return parse(text, dice=True).references if text else ()


def _rewritten(text: str, renamed: Callable[[Node], str | None]) -> str:
    if not _references(text):
        return text
    formula = parse(text, dice=True)

    def in_place_of(leaf: Node) -> str | None:
        # In 2x[Old name], a bare word would run into the x, or into one after it.
        new = renamed(leaf)
        touches_an_x = "x" in (text[leaf.start - 1 : leaf.start] + text[leaf.end : leaf.end + 1]).lower()
        return f" {new} " if new and touches_an_x else new

    return formula.text_of(formula.root, in_place_of).strip()
