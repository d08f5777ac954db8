"""`make bench`. To run only some of its parts, name them: `make bench PARTS='pages growth'`."""

import argparse
import importlib
import os
import platform
import tempfile
import time

PARTS = ("pages", "growth", "passes", "correcting", "printing", "trials", "load")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--cpu", action="store_true", help="time pages by this process's CPU, for a busy machine")
    asked = parser.parse_args()
    if unknown := set(asked.parts) - set(PARTS):
        parser.error(f"There is no part called {min(unknown)}. Choose from {', '.join(PARTS)}.")
    with tempfile.TemporaryDirectory(prefix="musterbook-bench-") as folder:
        os.environ |= {"MUSTERBOOK_DATA": folder, "DJANGO_SETTINGS_MODULE": "tests.benchmarks.settings"}
        os.environ.pop("DATABASE_URL", None)
        import django
        from django.core.management import call_command

        from campaign.site import data_folder

        data_folder.make()
        django.setup()
        call_command("migrate", verbosity=0)
        from tests.benchmarks import measuring, seeded

        if asked.cpu:
            measuring.clock = time.process_time
        print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}, SQLite")
        print(measuring.HEADING)
        gm = seeded.user("gm")
        for part in asked.parts or PARTS:
            for row in importlib.import_module(f"tests.benchmarks.{part}").rows(gm):
                print(row, flush=True)


if __name__ == "__main__":
    main()
