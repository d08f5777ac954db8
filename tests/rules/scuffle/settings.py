from rules.rulesets import RULESETS
from tests.rules.scuffle.game import SCUFFLE
from tests.settings import *  # noqa: F403
from tests.settings import INSTALLED_APPS

# As if it were in rules/rulesets.py.
RULESETS[SCUFFLE.key] = SCUFFLE
INSTALLED_APPS = ["tests.rules.scuffle", *INSTALLED_APPS]
