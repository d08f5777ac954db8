from django.apps import AppConfig

from tests.rules.scuffle.game import SCUFFLE, STAT_NAMES, Brawler


class ScuffleConfig(AppConfig):
    name = "tests.rules.scuffle"

    def ready(self):
        """As if it were in characters/sheet/systems.py."""
        from characters.sheet.systems import SYSTEMS, System

        class Brawlers(System):
            stat_names = STAT_NAMES
            stats_key = "traits"

            def character(self, makings, **has):
                return Brawler(dict(makings.stats), **has)

        SYSTEMS[SCUFFLE.characters] = Brawlers()
