"""Addresses in the admin."""

from django.urls import reverse

LIST = reverse("admin:characters_injury_changelist")


def page_of(thing):
    return reverse(f"admin:{thing._meta.app_label}_{thing._meta.model_name}_change", args=[thing.pk])
