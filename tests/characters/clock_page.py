"""Passing time from the clock's page, as the GM."""

from tests.reading import form_data


def form(table, **fields):
    return {**form_data(table.gm.read(table.url("clock")), "span"), **fields}


def submit(table, **fields):
    return table.gm.post(table.url("clock"), form(table, **fields), follow=True).text
