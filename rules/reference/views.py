from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.figures import Label
from rules.reference.chapters import CALCULATORS, CHAPTERS
from rules.reference.tables import TABLES
from rules.rulesets import RULESETS

_EVERY_PAGE = {"chapters": CHAPTERS.values(), "labels": list(Label), **{label.value: label for label in Label}}


@login_not_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    context = {"rulesets": RULESETS.values(), "calculators": [(each.slug, each.title) for each in CALCULATORS.values()]}
    return render(request, "rules/index.html", {**_EVERY_PAGE, **context})


@login_not_required
@require_safe
def chapter(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in CHAPTERS:
        raise Http404
    calculators = {each.slug: each() for each in CHAPTERS[slug].calculators}
    context = {"chapter": CHAPTERS[slug], "calculators": calculators, "tables": TABLES}
    return render(request, f"rules/chapters/{slug}.html", {**_EVERY_PAGE, **context})


@login_not_required
@require_safe
def calculator(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in CALCULATORS:
        raise Http404
    template = "rules/calculator.html#reply" if request.headers.get("HX-Request") else "rules/calculator_page.html"
    return render(request, template, {**_EVERY_PAGE, "form": CALCULATORS[slug](request.GET)})
