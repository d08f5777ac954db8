"""How each form is filled in. Each module here has `SAMPLES` for one feature, by the name of the URL posted to.

A URL whose POST stores nothing of ours, such as a preview, goes in the module's `WRITES_NOTHING` instead.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

Typed = dict | Callable


@dataclass(frozen=True)
class Sample:
    """`page` takes the scene, arranges whatever the form needs, and gives the address of the page that shows it.

    The form is the first there that posts to the sample's URL and, if `having` is given, has a field or a button of
    that name. `typed` is laid over what it holds; like the next two, it may be a function of the scene.

    A form that edits stored values also has what someone saves from another tab while this one stands open:
    `another_field`, which must survive, and `same_field`, which must not be replaced unasked.
    """

    page: Callable
    typed: Typed = field(default_factory=dict)
    by: str = "gm"
    having: str = ""
    another_field: Typed | None = None
    same_field: Typed | None = None
    # Django settings without which the site does not offer the form.
    settings: dict = field(default_factory=dict)
