"""Writes this release's database of the example campaign to tests/data/releases/."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent


def main() -> None:
    version = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    fixture = ROOT / "tests" / "data" / "releases" / f"{version}.sqlite3"
    fixture.parent.mkdir(exist_ok=True)
    fixture.unlink(missing_ok=True)
    with TemporaryDirectory() as data:
        variables = {**os.environ, "MUSTERBOOK_DATA": data, "DATABASE_URL": ""}
        for command in (["demo", "--password", "an example only"], ["backup", str(fixture)]):
            subprocess.run([sys.executable, ROOT / "manage.py", *command], env=variables, check=True)


if __name__ == "__main__":
    main()
