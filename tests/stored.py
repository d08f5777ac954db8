"""Everything that the site has stored, cell by cell, to tell what a request changed."""

from django.apps import apps

from campaign.models import Receipt

# These move with any write, and hold nobody's work.
BOOKKEEPING = {"version", "gm_version", "last_login"}


def our_models():
    every = (model for app in ("campaign", "characters") for model in apps.get_app_config(app).get_models(True))
    return [model for model in every if model is not Receipt]


def cells():
    """By table, row and column, and then by key where a column holds a dictionary."""
    found = {}
    for model in our_models():
        for row in model._base_manager.order_by().values():
            for column, value in row.items():
                place = (model.__name__, str(row[model._meta.pk.attname]), column)
                if isinstance(value, dict):
                    found |= {(*place, key): each for key, each in value.items()}
                elif column not in BOOKKEEPING:
                    found[place] = bytes(value) if isinstance(value, memoryview) else value
    return found


def changed(before, after):
    """The cells that differ, with their new values. One that is gone has None."""
    return {place: after.get(place) for place in before.keys() | after.keys() if before.get(place) != after.get(place)}
