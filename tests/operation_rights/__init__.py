"""Who may call each operation. Each module here has `RIGHTS`, with a `Right` for every operation of one feature."""

from collections.abc import Callable
from dataclasses import dataclass, field

# The owner plays Ranil, whom the calls are about. The outsider runs another campaign, and owns the site.
GMS = ("gm",)
ITS_PLAYER = ("gm", "owner")
MEMBERS = ("gm", "owner", "other")
# Only for a site operation, which takes a Caller.
SITE_OWNER = ("outsider",)
ACCOUNTS = (*MEMBERS, "outsider")
ANYONE = (*ACCOUNTS, "stranger")


@dataclass(frozen=True)
class Right:
    """`values` takes the scene, arranges whatever the call needs, and gives its arguments: a tuple or a dict."""

    allowed: tuple[str, ...]
    values: Callable = lambda scene: ()
    # Django settings without which the operation refuses everyone.
    settings: dict = field(default_factory=dict)
