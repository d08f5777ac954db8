"""Which migrations a database has had."""

from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder


def applied(database: BaseDatabaseWrapper) -> set[tuple[str, str]]:
    return set(MigrationRecorder(database).applied_migrations())


def is_from_a_later_release(database: BaseDatabaseWrapper) -> bool:
    loader = MigrationLoader(None)
    known = {*loader.disk_migrations, *(key for each in loader.disk_migrations.values() for key in each.replaces)}
    return any(app in loader.migrated_apps for app, _ in applied(database) - known)


def has_accounts(database: BaseDatabaseWrapper) -> bool:
    """Everything on a site was made by an account, and the owner's cannot be deleted."""
    if "campaign_user" not in database.introspection.table_names():
        return False
    with database.cursor() as cursor:
        cursor.execute("SELECT 1 FROM campaign_user LIMIT 1")
        return cursor.fetchone() is not None
