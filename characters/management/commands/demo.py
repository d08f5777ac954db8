import secrets
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import transaction

from campaign.access import Viewer
from campaign.models import User
from campaign.tokens.operations import make_token
from characters import example

NAMES = ("gm", "ranil", "miri")


class Command(BaseCommand):
    help = "Migrates the database, then loads the example campaign with the accounts gm, ranil and miri."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--password", help="For all three accounts. Without it, a random one is made and printed.")

    def handle(self, *args: Any, password: str | None, **options: Any) -> None:
        call_command("migrate", interactive=False, verbosity=0)
        if taken := [name for name in NAMES if User.objects.named(name)]:
            raise CommandError(
                f"Nothing was changed, since these accounts exist already: {', '.join(taken)}. "
                "For a fresh demonstration, set MUSTERBOOK_DATA to a new folder."
            )
        chosen = password or secrets.token_urlsafe(9)
        with transaction.atomic():
            gm, ranil, miri = (
                User.objects.create_user(name, chosen, may_invite_newcomers=name == "gm") for name in NAMES
            )
            campaign = example.load(gm, ranils_player=ranil, miris_player=miri)
            tokens = {str(each): make_token(Viewer(each), "Demonstration") for each in campaign.members.all()}
        for name in NAMES:
            self.stdout.write(f"{name}'s API token: {tokens[name]}")
        told = "the password that you gave" if password else f"the password {chosen}"
        self.stdout.write(f"{campaign} is loaded. Log in as gm, ranil or miri with {told}")
