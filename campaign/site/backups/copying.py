"""Copies a whole site from one database to another."""

from itertools import islice

from django.apps import apps
from django.core.management.color import no_style
from django.db import transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model

from campaign.site.backups import schema

ROWS_AT_ONCE = 200


def copy(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Reads one moment of `source`, while others write to it. The site's database takes all of it or none."""
    if source.vendor == target.vendor == "sqlite":
        source.ensure_connection()
        target.ensure_connection()
        with source.wrap_database_errors:
            source.connection.backup(target.connection)
    elif source.vendor == "postgresql":
        with transaction.atomic(source.alias), source.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            _copy_rows(source, target, _make_tables(source, target))
    else:
        with transaction.atomic(target.alias), target.cursor() as cursor:
            _drop_tables(target)
            models = _make_tables(source, target)
            # Migrations switch some of them to immediate for the rest of the transaction.
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")
            _copy_rows(source, target, models)


def _drop_tables(target: BaseDatabaseWrapper) -> None:
    ours = ("django_", *(f"{app.label}_" for app in apps.get_app_configs()))
    with target.cursor() as cursor:
        for table in target.introspection.table_names():
            if table.startswith(ours):
                cursor.execute(f"DROP TABLE {target.ops.quote_name(table)} CASCADE")


def _make_tables(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> list[type[Model]]:
    """Migrates `target` only as far as `source`, which may be from an earlier release. Returns the models of then."""
    models = schema.migrate(target, only=schema.applied(source))
    return [model for model in models if model._meta.can_migrate(target)]


def _copy_rows(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper, models: list[type[Model]]) -> None:
    """Not dumpdata, which cuts times to the millisecond, nor bulk_create, which sets `auto_now_add` afresh."""
    quote = target.ops.quote_name
    # Foreign keys are checked at the end of the transaction, so the tables may come in any order.
    with transaction.atomic(target.alias), target.cursor() as cursor:
        for model in models:
            fields = [field for field in model._meta.concrete_fields if not field.generated]
            columns = ", ".join(quote(str(field.column)) for field in fields)
            slots = ", ".join(["%s"] * len(fields))
            stored = model._base_manager.using(source.alias).order_by("pk")
            rows = stored.values_list(*(field.attname for field in fields)).iterator(ROWS_AT_ONCE)
            while batch := list(islice(rows, ROWS_AT_ONCE)):
                cursor.executemany(
                    f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({slots})",
                    [
                        [f.get_db_prep_save(value, target) for f, value in zip(fields, row, strict=True)]
                        for row in batch
                    ],
                )
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
