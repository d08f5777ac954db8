import os
import shutil
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg
import pytest

from tests.program import succeed
from tests.table import PASSWORD


@pytest.fixture(scope="session")
def demo_data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    succeed(folder, "demo", "--password", PASSWORD)
    return folder / "data"


@pytest.fixture
def site(tmp_path, demo_data):
    """A folder with the example campaign in it, on SQLite."""
    shutil.copytree(demo_data, tmp_path / "site" / "data")
    return tmp_path / "site"


@pytest.fixture
def postgresql():
    """The URL of a new, empty database."""
    if not (url := os.environ.get("DATABASE_URL")):
        pytest.skip("DATABASE_URL names no PostgreSQL server. .ci/run starts one.")
    name, parts = f"test_{uuid4().hex}", urlsplit(url)
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        yield f"{parts.scheme}://{parts.netloc}/{name}?{parts.query}"
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")
