from typing import Any

from django.core.management import BaseCommand

from campaign.models import Campaign
from campaign.writing import locked
from characters.ledger import injuries
from characters.models import Injury


class Command(BaseCommand):
    help = "Writes the admin's injury rows afresh from the ledger."

    def handle(self, *args: Any, **options: Any) -> None:
        for campaign in Campaign.objects.all():
            with locked(campaign):
                injuries.rebuild(campaign.characters.all())
        self.stdout.write(f"Rebuilt {Injury.objects.count()} rows.")
