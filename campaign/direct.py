"""The few simple reads that every sheet, hit and keystroke makes. A queryset takes longer to build than to run."""

from collections.abc import Collection
from typing import Any
from uuid import UUID

from django.db import connection


def rows_with(model: Any, column: str, ids: Collection[UUID], rest: str = "", *values: int) -> list[Any]:
    """The rows whose `column` is one of `ids`. `rest` is more SQL, with a `%s` for each of `values`."""
    if not ids:
        return []
    return list(model.objects.raw(*_select("*", model, column, ids, rest, values)))


def has_rows_with(model: Any, column: str, pk: UUID, rest: str = "", *values: int) -> bool:
    """Several times quicker than `rows_with`, for what is seldom there."""
    with connection.cursor() as cursor:
        cursor.execute(*_select("1", model, column, [pk], f"{rest} LIMIT 1", values))
        return cursor.fetchone() is not None


def _select(
    what: str, model: Any, column: str, ids: Collection[UUID], rest: str, values: tuple[int, ...]
) -> tuple[str, list[str | int]]:
    sql = f"SELECT {what} FROM {model._meta.db_table} WHERE {column} IN ({', '.join(['%s'] * len(ids))}) {rest}"
    return sql, [*(pk.hex for pk in ids), *values]
