"""The few simple reads that every sheet, hit and keystroke makes. A queryset takes longer to build than to run."""

from collections.abc import Collection
from typing import Any
from uuid import UUID


def rows_with(model: Any, column: str, ids: Collection[UUID], rest: str = "", *values: int) -> list[Any]:
    """The rows whose `column` is one of `ids`. `rest` is more SQL, with a `%s` for each of `values`."""
    if not ids:
        return []
    sql = f"SELECT * FROM {model._meta.db_table} WHERE {column} IN ({', '.join(['%s'] * len(ids))}) {rest}"
    return list(model.objects.raw(sql, [*(pk.hex for pk in ids), *values]))
