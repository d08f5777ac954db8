"""Which migrations a database has had, and giving it more."""

from collections.abc import Container

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model


def applied(database: BaseDatabaseWrapper) -> set[tuple[str, str]]:
    return set(MigrationRecorder(database).applied_migrations())


def migrate(database: BaseDatabaseWrapper, only: Container[tuple[str, str]] | None = None) -> list[type[Model]]:
    """Applies the migrations that it lacks, or `only` those. Returns the models as they then are."""
    site = connections[DEFAULT_DB_ALIAS]
    # A migration that moves data queries the default database, which must not be the site's while a copy migrates.
    connections[DEFAULT_DB_ALIAS] = database
    try:
        executor = MigrationExecutor(database)
        plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
        if only is not None:
            plan = [step for step in plan if (step[0].app_label, step[0].name) in only]
        return list(executor.migrate(None, plan).apps.get_models(include_auto_created=True))
    finally:
        connections[DEFAULT_DB_ALIAS] = site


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
