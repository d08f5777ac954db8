"""One row for each hit that cost Damage Points."""

from uuid import UUID

from django.contrib import admin, messages
from django.core.paginator import Paginator
from django.db.models import Case, Prefetch, Q, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, reverse
from django.utils.html import format_html

from characters import access
from characters.admin.filters import CampaignFilter, CharacterFilter, OpenFilter, PartFilter
from characters.admin.history import ENTRIES_A_PAGE, history_of
from characters.admin.records import Records
from characters.admin.treating import Patient
from characters.health.forms import treatment
from characters.health.forms.strain import HealForm
from characters.health.prognosis import Prognosis
from characters.models import Injury
from characters.names import in_order
from characters.sheet import sheet_with_secrets
from characters.templatetags.sheets import game_day
from rules.actions import Part
from rules.health import Severity
from rules.shapes import Shape

TREATMENTS = (
    *(HealForm, treatment.BindForm, treatment.FirstAidForm, treatment.StabiliseForm, treatment.CareForm),
    *(treatment.CureForm, treatment.DisabilityForm),
)
MILDEST_FIRST = Case(*(When(severity=severity.value, then=rank) for rank, severity in enumerate(Severity)))


@admin.register(Injury)
class InjuryAdmin(Records):
    list_title = "Injuries"
    list_display = ["who", "what", "where", "how", "at_its_worst", "points", "now", "taken", "healed"]
    list_display_links = ["what"]
    list_filter = [
        OpenFilter,
        ("character__campaign", CampaignFilter),
        ("character", CharacterFilter),
        ("part", PartFilter),
        "severity",
    ]
    search_fields = ["character__name", "character__name_order", "cause"]
    ordering = ["character__retired", "character__is_npc", "character__name_order", "character", "taken_at", "number"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Injury]:
        characters = access.run_by(request).for_the_rules().select_related("campaign")
        return access.injuries_run_by(request).prefetch_related(Prefetch("character", characters))

    def get_urls(self) -> list[URLPattern]:
        return [self.route("add/", self.choose_whose, "add"), *super().get_urls()]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return True

    def choose_whose(self, request: HttpRequest) -> HttpResponse:
        wanted = request.GET.get("q", "").replace("\0", "").strip()
        in_play = access.run_by(request).filter(retired=False).select_related("campaign")
        characters = in_play.filter(Q(name__icontains=wanted) | Q(name_order__contains=in_order(wanted))).order_by(
            "campaign__name", "campaign", "is_npc", "name_order", "pk"
        )
        page = Paginator(characters, self.list_per_page).get_page(request.GET.get("page"))
        return self.render(request, "add_injury", title="Add an injury", page=page, wanted=wanted)

    def page(self, request: HttpRequest, object_id: UUID) -> HttpResponse:
        injury = get_object_or_404(self.get_queryset(request), pk=object_id)
        patient = Patient(request, injury.character)
        if injury.healed_at is None:
            patient.offer(TREATMENTS, part=injury.part)
        elif request.method == "POST":
            messages.warning(request, "This wound has healed meanwhile, so nothing was recorded.")
        if patient.record():
            still_there = self.get_queryset(request).filter(pk=object_id).exists()
            return redirect(request.path if still_there else _page_of_its_character(injury))
        history = history_of(patient.character_access, injury)
        facts = {"Part": self.where, "Type": self.how, "Severity": self.at_its_worst, "Taken": self.taken}
        facts |= {"Points then": lambda injury: str(injury.points), "Points now": self.now, "Healed": self.healed}
        shown = {name: fact(injury) for name, fact in facts.items()}
        title = self.what(injury)
        return self.render(
            request,
            "injury",
            title=title,
            injury=injury,
            facts=shown,
            history=history,
            is_cut_short=len(history) == ENTRIES_A_PAGE,
            **patient.context,
        )

    @admin.display(description="character", ordering="character__name_order")
    def who(self, injury: Injury) -> str:
        return format_html('<a href="{}">{}</a>', _page_of_its_character(injury), injury.character)

    @admin.display(description="cause", ordering="cause")
    def what(self, injury: Injury) -> str:
        return injury.cause or f"Wound {injury.number}"

    @admin.display(description="part", ordering="part")
    def where(self, injury: Injury) -> str:
        character = injury.character
        return Shape(character.shape).name_of(Part(injury.part)) if character.ruleset.wounds.has_parts else "–"

    @admin.display(description="type", ordering="type")
    def how(self, injury: Injury) -> str:
        return injury.get_type_display() if injury.character.ruleset.wounds.has_parts else "–"

    @admin.display(description="severity", ordering=MILDEST_FIRST)
    def at_its_worst(self, injury: Injury) -> str:
        return format_html('<span class="severity-{}">{}</span>', injury.severity, injury.get_severity_display())

    @admin.display(description="points now", ordering="left")
    def now(self, injury: Injury) -> str:
        inner = {"Injury": injury.injury, "Permanent": injury.permanent, "Deadly": injury.deadly}
        nested = ", ".join(f"{points} {name}" for name, points in inner.items() if points)
        return f"{injury.left} ({nested})" if nested else str(injury.left)

    @admin.display(ordering="taken_at")
    def taken(self, injury: Injury) -> str:
        return injury.character.campaign.calendar.show(injury.taken_at)

    @admin.display(description="healed, or due", ordering="healed_at")
    def healed(self, injury: Injury) -> str:
        if injury.healed_at is None:
            return format_html("<b>{}</b>", _due(injury))
        return injury.character.campaign.calendar.show(injury.healed_at)


def _page_of_its_character(injury: Injury) -> str:
    return reverse("admin:characters_character_change", args=[injury.character_id])


def _due(injury: Injury) -> str:
    """Its date, or else the one thing that stands in its way."""
    prognosis = Prognosis(sheet_with_secrets(injury.character))
    # The row and the sheet are read a moment apart, and the wound may have closed in between.
    recovery = prognosis.outlook.wounds.get(injury.number) if prognosis.can_heal else None
    if recovery is None or (at := recovery.due(prognosis.sheet.clock)) is None:
        return "Never by itself"
    if not injury.character.on_the_clock:
        return "Not healing: retired" if injury.character.retired else "Not healing: off the clock"
    if prognosis.is_in_danger:
        return "Not healing: dying" if prognosis.is_dying else "Not healing: bleeding"
    due = f"Due {game_day(at, prognosis.sheet)}"
    return f"{due}, leaving {recovery.stays} Permanent" if recovery.stays else due
