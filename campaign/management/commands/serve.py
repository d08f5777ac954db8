import multiprocessing
import os
import socket
from ipaddress import ip_address
from typing import Any

import ifaddr
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connections
from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server import Server

from campaign.accounts import first_run
from campaign.models import User
from campaign.site import data_folder
from campaign.site.backups import automatic
from campaign.site.hosting import worker
from campaign.site.hosting.environment import in_a_url, is_this_computer

SHORTEST_KEY = 50


class Command(BaseCommand):
    help = "Migrates the database, then serves the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 shares the site with your network.")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1, help="Processes: up to one for each core.")
        parser.add_argument("--no-link", action="store_true", help="Keep the first-run link out of a service's log.")

    def handle(self, *args: Any, host: str, port: int, workers: int, no_link: bool, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        if len(data_folder.secret_key()) < SHORTEST_KEY:
            raise CommandError(f"The key in {data_folder.path() / 'secret-key'} is too short. Delete it for a new one.")
        address = free_address(host, port)
        call_command("migrate", interactive=False, verbosity=0)
        shared = [*settings.SHARED_HOSTS, *names_for_others(host, address)]
        here = f"http://{'127.0.0.1' if ip_address(address).is_unspecified else in_a_url(host)}:{port}"
        site = settings.SITE_URL or here
        lines = [f"Musterbook is at {site}/ (Ctrl+C stops it). Its data is in {data_folder.path()}"]
        if settings.SITE_URL:
            lines.append(f"Its HTTPS proxy must forward to {here}")
        elif not is_this_computer(address):
            lines.append(f"Other devices on your network open http://{shared[0]}:{port}/")
        if not User.objects.has_owner():
            lines.append("The site has no owner: run `musterbook owner`." if no_link else first_run.announcement(site))
        connections.close_all()

        # A spawned worker reads its settings afresh, and shares no database connection with this process.
        os.environ["MUSTERBOOK_HOSTS"] = " ".join(shared)
        multiprocessing.set_start_method("spawn", force=True)
        server = Server(
            "campaign.site.wsgi:application",
            address=address,
            port=port,
            interface=Interfaces.WSGI,
            workers=workers,
            respawn_failed_workers=True,
            blocking_threads=4,
            # Open connections for each worker. Granian would divide these among them, and they are not dealt evenly.
            backpressure=1024,
            websockets=False,
            log_level=LogLevels.warning,
            workers_kill_timeout=10,
        )
        server.on_startup(lambda: print(*lines, sep="\n", flush=True))
        with automatic.daily():
            server.serve(target_loader=worker.load_the_site, wrap_loader=False)


def free_address(host: str, port: int) -> str:
    """Granian shares a port with another Granian in silence, so try it first with a plain socket."""
    try:
        with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            return str(probe.getsockname()[0])
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot serve on {host}, port {port}: {error}. Try another --port or --host.") from error


def names_for_others(host: str, address: str) -> list[str]:
    if settings.SITE_URL or is_this_computer(address):
        return []
    if not ip_address(address).is_unspecified:
        return [in_a_url(host)]
    own = [ip_address(each.ip) for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)]
    reachable = [str(each) for each in own if not (each.is_loopback or each.is_link_local)]
    # A home network's address goes before those of container bridges and VPNs.
    return [*sorted(reachable, key=lambda each: not each.startswith("192.168.")), socket.gethostname()]
