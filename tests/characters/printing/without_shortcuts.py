"""It is for a process of its own, where no shortcut has been taken."""

from unittest.mock import patch

from characters.printing import renderer, shortcuts


def render(documents, static):
    with patch.object(shortcuts, "take"):
        return [renderer.render(html, static) for html in documents]
