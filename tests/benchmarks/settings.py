"""The real settings, with one more view: the floor that everything is measured against."""

from campaign.site.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.urls"
