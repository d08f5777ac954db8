import atexit
import os
import shutil
import tempfile

os.environ["MUSTERBOOK_DATA"] = _data = tempfile.mkdtemp(prefix="musterbook-tests-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)
for _name in ("MUSTERBOOK_URL", "MUSTERBOOK_SMTP"):
    os.environ.pop(_name, None)
# Playwright keeps an event loop running in the thread that the tests query from.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from campaign.site.settings import *  # noqa: E402, F403
from campaign.site.settings import DATABASES  # noqa: E402

SECRET_KEY = "for tests only"
# It names no host, so nothing can be sent until a test starts a stand-in.
DISCORD_API = ""
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
DATABASES["default"]["CONN_MAX_AGE"] = 0
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A real file, so that concurrent writers behave as they do on a site.
    DATABASES["default"]["TEST"] = {"NAME": f"{_data}/test.sqlite3"}
