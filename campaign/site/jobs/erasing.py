"""Deletes a campaign a few rows at a time. It has no members by then, so nobody sees it half gone."""

from collections.abc import Iterator
from typing import Any

from django.db import models

from campaign.models import Campaign
from campaign.site.jobs.attempts import Attempt
from campaign.site.jobs.kinds import job_kind

BATCH = 200


@job_kind
def erase_campaign(attempt: Attempt) -> None:
    if not Campaign.objects.filter(pk=attempt.job.campaign_id, members=None).exists():
        return
    tables = list(_leaves_first((Campaign,), "pk"))
    for done, (model, path) in enumerate(tables):
        ids = list(model._base_manager.filter(**{path: attempt.job.campaign_id}).values_list("pk", flat=True))
        for start in range(0, len(ids), BATCH):
            with attempt.batch():
                model._base_manager.filter(pk__in=ids[start : start + BATCH]).delete()
                attempt.report(done, of=len(tables))


def _leaves_first(chain: tuple[Any, ...], path: str) -> Iterator[tuple[Any, str]]:
    """Each model that hangs from the last in `chain`, then that one, with the lookup that leads to the campaign.

    In this order no row has any left that hang from it, so deleting a batch never cascades into a large one.
    """
    model = chain[-1]
    for relation in model._meta.get_fields(include_hidden=True):
        hangs_from_it = getattr(relation, "on_delete", None) in (models.CASCADE, models.RESTRICT)
        if hangs_from_it and relation.related_model not in chain:
            yield from _leaves_first((*chain, relation.related_model), f"{relation.field.name}__{path}")
    yield model, path
