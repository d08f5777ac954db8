"""The few simple reads that every sheet, hit and keystroke makes. A queryset takes longer to build than to run."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connection, connections

from campaign.masking import is_masking


def rows_with(model: Any, column: str, ids: Collection[UUID], rest: str = "", *values: object) -> list[Any]:
    """The rows whose `column` is one of `ids`. `rest` is more SQL, with a `%s` for each of `values`."""
    names = _all_columns(model)
    return [
        model.from_db(DEFAULT_DB_ALIAS, names, row) for row in values_with(model, names, column, ids, rest, *values)
    ]


def values_with(
    model: Any, names: tuple[str, ...], column: str, ids: Collection[UUID], rest: str = "", *values: object
) -> list[list[Any]]:
    """Only these columns of `rows_with`, as their fields read them."""
    if not ids:
        return []
    database = connections[DEFAULT_DB_ALIAS]
    what, converters = _how_to_read(model, names, is_masking())
    with database.cursor() as cursor:
        cursor.execute(*_select(what, model, column, ids, rest, values))
        rows = list(map(list, cursor.fetchall()))
    for place, convert, expression in converters:
        for row in rows:
            row[place] = convert(row[place], expression, database)
    return rows


def has_rows_with(model: Any, column: str, pk: UUID, rest: str = "", *values: object) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(*_select("1", model, column, [pk], f"{rest} LIMIT 1", values))
        return cursor.fetchone() is not None


@cache
def _all_columns(model: Any) -> tuple[str, ...]:
    return tuple(field.attname for field in model._meta.concrete_fields)


@cache
def _how_to_read(model: Any, names: tuple[str, ...], masking: bool) -> tuple[str, list[tuple[int, Any, Any]]]:
    """The columns in SQL, and Django's converters for them. A masked field has one more while `masking`."""
    columns = [model._meta.get_field(name).get_col(model._meta.db_table) for name in names]
    converters = [
        (place, convert, each)
        for place, each in enumerate(columns)
        for convert in (*connection.ops.get_db_converters(each), *each.get_db_converters(connection))
    ]
    return ", ".join(connection.ops.quote_name(each.target.column) for each in columns), converters


def _select(
    what: str, model: Any, column: str, ids: Collection[UUID], rest: str, values: Sequence[object]
) -> tuple[str, list[Any]]:
    sql = f"SELECT {what} FROM {model._meta.db_table} WHERE {column} IN ({', '.join(['%s'] * len(ids))}) {rest}"
    return sql, [*(pk.hex for pk in ids), *values]
