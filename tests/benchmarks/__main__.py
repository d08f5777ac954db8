"""`make bench`. Name some of the parts to run only those: pages, printing, load."""

import importlib
import os
import platform
import sys
import tempfile


def main():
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

        print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}, SQLite")
        print(measuring.HEADING)
        gm = seeded.user("gm")
        for part in sys.argv[1:] or ("pages", "printing", "load"):
            for row in importlib.import_module(f"tests.benchmarks.{part}").rows(gm):
                print(row, flush=True)


if __name__ == "__main__":
    main()
