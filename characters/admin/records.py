"""What the admin's lists share."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

from campaign import access as campaign_access
from campaign.access import Viewer
from campaign.models import Role
from characters.admin.filters import id_in
from characters.names import in_order

# The parameters that narrow a list to one campaign, each with the way to it from a membership.
_NARROWED_BY = {
    "character__campaign__id__exact": "campaign",
    "campaign__id__exact": "campaign",
    "character__id__exact": "campaign__characters",
}


class Records(admin.ModelAdmin):
    """A list, and a page for each row. Django's own views that save or delete a row have no address here."""

    actions = None
    show_full_result_count = False
    list_per_page = 50
    list_max_show_all = 100
    list_title: str

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("", self.changelist_view, "changelist"),
            self.route("<uuid:object_id>/", self.page, "change"),
        ]

    def route(self, address: str, view: Callable[..., HttpResponse], name: str) -> URLPattern:
        return path(
            address, self.admin_site.admin_view(view), name=f"{self.opts.app_label}_{self.opts.model_name}_{name}"
        )

    def page(self, request: HttpRequest, object_id: UUID) -> HttpResponse:
        raise NotImplementedError

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        is_unfiltered = set(request.GET) <= {"character__campaign__id__exact"}
        context = {"title": self.list_title, "viewer": _viewer_of_a_list(request), "is_unfiltered": is_unfiltered}
        return super().changelist_view(request, context)

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Any], search_term: str) -> Any:
        """As it was typed, or folded as `name_order` is, so that "o'neil" and "O’Neil" find each other."""
        as_typed, _ = super().get_search_results(request, queryset, search_term)
        folded, _ = super().get_search_results(request, queryset, in_order(search_term))
        return (as_typed | folded if search_term else queryset), False

    def render(self, request: HttpRequest, template: str, **context: Any) -> HttpResponse:
        if "viewer" not in context:
            context["viewer"] = _viewer_of_a_list(request)
        return TemplateResponse(request, f"admin/records/{template}.html", context)

    # The site admits only GMs, and each list holds only what they run.
    def has_module_permission(self, request: HttpRequest) -> bool:
        return True

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def _viewer_of_a_list(request: HttpRequest) -> Viewer | None:
    """For the masthead, which shows a campaign's pages if the list is of only one campaign."""
    narrowing = {way: pk for parameter, way in _NARROWED_BY.items() if (pk := id_in(request, parameter))}
    places = list(campaign_access.memberships(request).filter(role=Role.GM, **narrowing)[:2])
    return Viewer(places[0]) if len(places) == 1 else None
