import multiprocessing
import os
import socket
import sys
import threading
import time
from ipaddress import ip_address
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.db import connections
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from granian.server import Server

from campaign.accounts import first_run
from campaign.models import User
from campaign.site import data_folder
from campaign.site.backups import automatic
from campaign.site.hosting import network, worker
from campaign.site.hosting.environment import in_a_url, is_this_computer
from campaign.site.jobs import runner

SHORTEST_KEY = 50
# One worker cannot keep up with 1,000 people. Granian runs only one on Windows.
WORKERS = 1 if sys.platform == "win32" else min(2, os.cpu_count() or 1)
# For each worker. A connection may need a file too, and macOS allows a process no more files than this.
CONNECTIONS = 4096
OPEN_FILES = 10_240
LONGEST_HEADERS = 80_000


class Command(BaseCommand):
    help = "Migrates the database, then serves the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 shares the site with your network.")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=WORKERS, help="Processes: up to one for each core.")
        parser.add_argument("--no-link", action="store_true", help="Keep the first-run link out of a service's log.")

    def handle(self, *args: Any, host: str, port: int, workers: int, no_link: bool, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        if len(data_folder.secret_key()) < SHORTEST_KEY:
            raise CommandError(f"The key in {data_folder.path() / 'secret-key'} is too short. Delete it for a new one.")
        address = free_address(host, port)
        call_command("migrate", interactive=False, verbosity=0)
        shared = [*settings.SHARED_HOSTS, *names_for_others(host, address)]
        own_host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, host)
        here = f"http://{in_a_url(own_host)}:{port}"
        site = settings.SITE_URL or here
        lines = [f"Musterbook is at {site}/ (Ctrl+C stops it). Its data is in {data_folder.path()}"]
        if settings.SITE_URL:
            lines.append(f"Its HTTPS proxy must forward to {here}")
        elif not is_this_computer(address):
            lines.append(f"Other devices on your network open http://{shared[0]}:{port}/")
            if network.is_wsl2():
                lines.append(network.WSL_ADVICE)
        if not User.objects.has_owner():
            lines.append("The site has no owner: run `musterbook owner`." if no_link else first_run.announcement(site))
        connections.close_all()

        # A spawned worker reads its settings afresh, and shares no database connection with this process.
        os.environ["MUSTERBOOK_HOSTS"] = " ".join(shared)
        multiprocessing.set_start_method("spawn", force=True)
        allow_many_connections()
        server = Server(
            "campaign.site.wsgi:application",
            address=address,
            port=port,
            interface=Interfaces.RSGI,
            http=HTTPModes.http1,
            http1_settings=HTTP1Settings(max_buffer_size=LONGEST_HEADERS),
            workers=workers,
            respawn_failed_workers=True,
            backpressure=CONNECTIONS,
            websockets=False,
            log_level=LogLevels.warning,
            workers_kill_timeout=worker.SECONDS_TO_STOP,
        )
        server.on_startup(threading.Thread(target=announce, args=(own_host, port, lines), daemon=True).start)
        with automatic.daily(), runner.running():
            server.serve(target_loader=worker.load_the_site, wrap_loader=False)


def announce(host: str, port: int, lines: list[str]) -> None:
    """Waits until a worker listens, so that the link opens as soon as it is shown."""
    while True:
        try:
            socket.create_connection((host, port), timeout=1).close()
            break
        except OSError:
            time.sleep(0.05)
    print("\n".join(lines), flush=True)


def allow_many_connections() -> None:
    """A process starts with room for only 256 open files on macOS, and 1,024 on Linux."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(OPEN_FILES, hard)), hard))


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
    return [*network.own_addresses(), socket.gethostname()]
