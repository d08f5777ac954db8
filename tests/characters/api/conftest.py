import pytest

from campaign.site import data_folder


@pytest.fixture(autouse=True)
def fresh_allowances():
    """Each test's tokens have the ids of the last test's."""
    (data_folder.path() / "api-rates").unlink(missing_ok=True)
