from typing import Any

from django.core.management import BaseCommand

from characters.ledger import injuries
from characters.models import Character, Injury


class Command(BaseCommand):
    help = "Writes the admin's injury rows afresh from the ledger."

    def handle(self, *args: Any, **options: Any) -> None:
        for character in Character.objects.all():
            injuries.rebuild(character)
        self.stdout.write(f"Rebuilt {Injury.objects.count()} rows.")
