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

from campaign import data_folder, links
from campaign.accounts import first_run
from campaign.models import User


class Command(BaseCommand):
    help = "Migrates the database, then serves the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 shares the site with your network.")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        address = free_address(host, port)
        call_command("migrate", interactive=False, verbosity=0)
        shared = [*settings.SHARED_HOSTS, *names_for_others(host, address)]
        here = f"http://{'127.0.0.1' if ip_address(address).is_unspecified else in_a_url(host)}:{port}"
        lines = [f"Musterbook is at {here}/ (Ctrl+C stops it). Its data is in {data_folder.path()}"]
        if shared:
            lines.append(f"Other devices on your network open http://{shared[0]}:{port}/")
        if not User.objects.has_owner():
            lines.append(f"\nOpen this link to make the owner's account:\n\n    {here}{first_run.link_path()}\n")
        connections.close_all()

        # A spawned worker reads its settings afresh, and shares no database connection with this process.
        os.environ["MUSTERBOOK_HOSTS"] = " ".join(shared)
        multiprocessing.set_start_method("spawn", force=True)
        server = Server(
            "campaign.wsgi:application",
            address=address,
            port=port,
            interface=Interfaces.WSGI,
            blocking_threads=4,
            websockets=False,
            log_level=LogLevels.warning,
            workers_kill_timeout=10,
        )
        server.on_startup(lambda: print(*lines, sep="\n", flush=True))
        server.serve()


def free_address(host: str, port: int) -> str:
    """Granian shares a port with another Granian in silence, so try it first with a plain socket."""
    try:
        with socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            return str(probe.getsockname()[0])
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot serve on {host}, port {port}: {error}. Try another --port or --host.") from error


def names_for_others(host: str, address: str) -> list[str]:
    if links.is_this_computer(address):
        return []
    if not ip_address(address).is_unspecified:
        return [in_a_url(host)]
    own = [ip_address(each.ip) for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)]
    reachable = [str(each) for each in own if not (each.is_loopback or each.is_link_local)]
    # A home network's address goes before those of container bridges and VPNs.
    return [*sorted(reachable, key=lambda each: not each.startswith("192.168.")), socket.gethostname()]


def in_a_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
