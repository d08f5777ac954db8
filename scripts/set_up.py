"""Installs what is missing: system libraries first, then Python packages into .venv."""

import ctypes.util
import os
import shlex
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")

INSTALLERS = {
    "apt-get": ["apt-get", "install", "--yes", "--no-install-recommends"],
    "dnf": ["dnf", "install", "--assumeyes"],
    "brew": ["brew", "install"],
}
PACKAGES = {
    "Pango": {"apt-get": "libpango-1.0-0 libpangoft2-1.0-0", "dnf": "pango", "brew": "pango"},
    "HarfBuzz": {"apt-get": "libharfbuzz-subset0", "dnf": "harfbuzz", "brew": "harfbuzz"},
    "Python's venv": {"apt-get": "python3-venv", "dnf": "python3-pip", "brew": "python"},
    "Chromium": {"apt-get": "chromium", "dnf": "chromium", "brew": "chromium"},
    "curl": dict.fromkeys(INSTALLERS, "curl"),
    "jq": dict.fromkeys(INSTALLERS, "jq"),
    "WebKit": {"apt-get": "webkit2gtk-driver xvfb"},
}


def has_library(name: str) -> bool:
    return bool(ctypes.util.find_library(name)) or Path(f"/opt/homebrew/lib/lib{name}.dylib").exists()


def missing_from_the_system(for_tests: bool) -> list[str]:
    present = {
        "Pango": has_library("pangoft2-1.0"),
        "HarfBuzz": has_library("harfbuzz-subset"),
        "Python's venv": bool(find_spec("ensurepip")),
        "Chromium": not for_tests or any(map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))),
    }
    if for_tests:
        present |= {name: bool(shutil.which(name)) for name in ("curl", "jq")}
    # The test that drives WebKit runs where these packages are to be had, and is skipped elsewhere.
    if for_tests and shutil.which("apt-get"):
        present["WebKit"] = all(map(shutil.which, ("WebKitWebDriver", "Xvfb")))
    return [name for name, found in present.items() if not found]


def install_on_the_system(missing: list[str]) -> None:
    manager = next(filter(shutil.which, INSTALLERS), None)
    if manager is None:
        sys.exit(f"Install these with your system's package manager, then try again: {', '.join(missing)}.")
    sudo = ["sudo"] if manager != "brew" and os.geteuid() != 0 else []
    install = [*sudo, *INSTALLERS[manager], *(each for name in missing for each in PACKAGES[name][manager].split())]
    print(f"Musterbook needs {', '.join(missing)}. Installing with: {shlex.join(install)}", flush=True)
    try:
        if manager == "apt-get":
            subprocess.run([*sudo, "apt-get", "update", "--quiet"], check=False)
        subprocess.run(install, check=True, env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"})
    except (OSError, subprocess.CalledProcessError):
        sys.exit(f"That did not work. Have an administrator run this, then try again: {shlex.join(install)}")


def install_python_packages(requirements: Path) -> None:
    installed = VENV / f"installed-{requirements.name}"
    if installed.exists() and installed.read_text() == requirements.read_text():
        return
    print(f"Installing {requirements.name} into .venv", flush=True)
    try:
        if not shutil.which("pip", path=PROGRAMS):
            subprocess.run([sys.executable, "-m", "venv", VENV], check=True)
        subprocess.run([PROGRAMS / "python", "-m", "pip", "install", "--quiet", "-r", requirements], check=True)
    except subprocess.CalledProcessError:
        sys.exit("The Python packages could not be installed; the reason is above.")
    shutil.copy(requirements, installed)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Musterbook needs Python 3.11 or later. Name one like this: make run PYTHON=python3.12")
    for_tests = "--for-tests" in sys.argv
    if os.name == "nt":
        print("To print PDFs on Windows, install Pango as docs/hosting.md says.")
    elif missing := missing_from_the_system(for_tests):
        install_on_the_system(missing)
    install_python_packages(ROOT / ("requirements-dev.txt" if for_tests else "requirements.txt"))


if __name__ == "__main__":
    main()
