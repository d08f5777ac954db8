"""The real settings, with one more view: the floor that everything is measured against."""

from campaign.site.settings import *  # noqa: F403
from campaign.site.settings import ALLOWED_HOSTS

ROOT_URLCONF = "tests.benchmarks.urls"
# Scenes are furnished through Django's test client.
ALLOWED_HOSTS = [*ALLOWED_HOSTS, "testserver"]
