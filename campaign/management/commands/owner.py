from typing import Any

from axes.utils import reset as forget_failed_logins
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection, transaction

from campaign.accounts import first_run, tokens
from campaign.models import User
from campaign.site import data_folder


class Command(BaseCommand):
    help = "Prints a link that lets the owner back in, or that makes the owner's account if there is none."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--hand-to", metavar="NAME", help="Make this account the owner instead.")
        parser.add_argument("--port", type=int, default=8000, help="Where the site is served, without MUSTERBOOK_URL.")

    def handle(self, *args: Any, hand_to: str | None, port: int, **options: Any) -> None:
        if User._meta.db_table not in connection.introspection.table_names():
            raise CommandError(f"There is no site in {data_folder.path()}. Start it, or check MUSTERBOOK_DATA.")
        site = settings.SITE_URL or f"http://127.0.0.1:{port}"
        if hand_to:
            self.stdout.write(f"{hand_over(hand_to)} now owns the site.")
        elif owner := User.objects.filter(is_owner=True).first():
            forget_failed_logins(username=owner.username)
            self.stdout.write(f"The owner is {owner}. This link sets a new password, once, within two days:")
            self.stdout.write(f"\n    {site}{tokens.reset_path(owner)}\n")
        else:
            self.stdout.write(first_run.announcement(site))


@transaction.atomic
def hand_over(name: str) -> User:
    heir = User.objects.named(name)
    if heir is None:
        raise CommandError(f"No account is called {name}.")
    User.objects.filter(is_owner=True).update(is_owner=False)
    User.objects.filter(pk=heir.pk).update(is_owner=True, may_invite_newcomers=True)
    return heir
