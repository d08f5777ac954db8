"""Writes this release's database of the example campaign, and each kind of file, to tests/data/releases/."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
# For `manage.py shell`, which has imported the models.
EXPORT = """
from pathlib import Path
from django.test import Client
from django.urls import reverse

gm = Client(SERVER_NAME="localhost")
gm.force_login(User.objects.named("gm"), backend="django.contrib.auth.backends.ModelBackend")
miri = Character.objects.get(name="Miri")
for name, whose, ending in (
    ("export_character", miri, "character.json"),
    ("export_campaign", miri.campaign, "campaign.jsonl"),
    ("export_library", miri.campaign, "library.json"),
    ("export_roster", miri.campaign, "roster.csv"),
):
    response = gm.get(reverse(name, args=[whose.pk]))
    assert response.status_code == 200
    Path({stem!r} + "-" + ending).write_bytes(response.getvalue())
"""


def main() -> None:
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    stem = str(ROOT / "tests" / "data" / "releases" / version)
    Path(f"{stem}.sqlite3").unlink(missing_ok=True)
    with TemporaryDirectory() as data:
        variables = {**os.environ, "MUSTERBOOK_DATA": data, "DATABASE_URL": ""}
        for command in (
            ["demo", "--password", "an example only"],
            ["backup", f"{stem}.sqlite3"],
            ["shell", "--command", EXPORT.format(stem=stem)],
        ):
            subprocess.run([sys.executable, ROOT / "manage.py", *command], env=variables, check=True)


if __name__ == "__main__":
    main()
