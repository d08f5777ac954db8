import gc
from datetime import timedelta
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.utils.functional import SimpleLazyObject

from campaign.site import data_folder
from campaign.site.hosting import environment
from rules import limits

# A wheel carries the templates and static files inside this package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parents[1]
ASSETS = _PACKAGE / "assets" if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent

# A page makes thousands of short-lived objects, and by default Python looks for garbage after every 700.
gc.set_threshold(10_000)

DEBUG = environment.debug()
# Read when first used, so that `sheet` runs without a data folder.
SECRET_KEY = SimpleLazyObject(data_folder.secret_key)

# The names that other devices reach the site by. `serve --host` adds this computer's own.
SHARED_HOSTS = environment.shared_hosts()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *SHARED_HOSTS]

SITE_URL = environment.site_url()
PROXIES = environment.proxies()
if SITE_URL:
    ALLOWED_HOSTS.append(environment.in_a_url(urlsplit(SITE_URL).hostname or ""))
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    # Browsers' preload lists ask for a year, so no stranger can enrol the owner's domain in them for good.
    SECURE_HSTS_SECONDS = int(timedelta(days=180).total_seconds())
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

vars().update(environment.mail())

INSTALLED_APPS = [
    "characters",
    "campaign",
    "rules",
    "campaign.site.admin_app.GameMasterAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "template_partials",
]
MIDDLEWARE = [
    "campaign.site.hosting.health.answer_health_checks",
    "campaign.site.hosting.proxy.only_through_the_proxy",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaign.site.middleware.keep_pages_private",
    "campaign.site.middleware.open_the_api",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "campaign.site.middleware.refuse_huge_requests",
    "django.contrib.messages.middleware.MessageMiddleware",
    # A repeat is answered first, since what it repeats may have logged its sender out.
    "campaign.site.repeats.AnswerRepeats",
    "campaign.site.middleware.LoginRequired",
    "characters.masks.mask_for_players",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "campaign.site.urls"
WSGI_APPLICATION = "campaign.site.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "campaign.site.notices.for_every_page",
            ],
            "builtins": [
                "template_partials.templatetags.partials",
                "campaign.site.cached_include",
                "campaign.site.navigation",
                "campaign.forms.tokens",
            ],
        },
    }
]
FORM_RENDERER = "campaign.forms.renderer.Renderer"

if _postgresql := environment.postgresql():
    DATABASES = {"default": _postgresql}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": str(data_folder.path() / "musterbook.sqlite3"),
            "CONN_MAX_AGE": None,
            # A deferred transaction that later writes fails at once if another is writing; an immediate one waits.
            "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 20, "init_command": "PRAGMA journal_mode=WAL"},
        }
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "campaign.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
LOGIN_URL = LOGOUT_REDIRECT_URL = "login"
LOGIN_REDIRECT_URL = "home"
PASSWORD_RESET_TIMEOUT = int(timedelta(days=2).total_seconds())
SESSION_COOKIE_AGE = int(timedelta(days=60).total_seconds())

# Lock the pair, so that one person's typing errors shut out nobody else at the same table.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "campaign.accounts.forms.name_being_tried"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_TEMPLATE = "campaign/locked_out.html"
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_VERBOSE = False

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}
CSRF_FAILURE_VIEW = "campaign.site.errors.stale_form"

# For a sheet at its limits, with every row opened.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 36 * (limits.SKILLS + limits.POWERS) + 50 * limits.ITEMS + limits.CHARACTERS
DATA_UPLOAD_MAX_MEMORY_SIZE = limits.FILE_BYTES
DATA_UPLOAD_MAX_NUMBER_FILES = 1
FILE_UPLOAD_HANDLERS = [
    "django.core.files.uploadhandler.MemoryFileUploadHandler",
    "campaign.site.jobs.uploads.UnnamedFileHandler",
]

STATIC_URL = "/static/"
# django-ninja brings Swagger UI. As an installed app, it would be imported by every command.
_NINJA = Path(str(distribution("django-ninja").locate_file("ninja")))
STATICFILES_DIRS = [ASSETS / "static", _NINJA / "static"]
WHITENOISE_USE_FINDERS = True

DISCORD_API = "https://discord.com/api/v10"

TIME_ZONE = "UTC"
USE_I18N = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "safe": {"()": "campaign.site.hosting.logs.WithoutTokens", "fmt": "%(asctime)s %(levelname)s %(message)s"}
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "safe"}},
    "root": {"handlers": ["console"], "level": "ERROR"},
    "loggers": {
        # Django warns of every refused request, which on the internet is mostly noise.
        "django": {"handlers": [], "level": "ERROR"},
        # httpx tells each address that it asks, and a webhook's is a secret.
        "httpx": {"level": "ERROR"},
    },
}
