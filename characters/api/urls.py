"""Puts the API together: how bodies are read, how refusals are told, and the reference."""

from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.http import require_safe
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from ninja.parser import Parser

from campaign.refusals import BadValue, NotAllowed, NotFound, Refused
from campaign.site import errors
from campaign.site.repeats import ALREADY_DONE
from campaign.writing import Repeated
from characters.api.gate import KEY_HEADER, with_a_token
from characters.api.routes import router
from characters.exchange.format import reading
from characters.exchange.format.events import EVENTS
from rules.dice import NoSuchFace

REFUSAL = {"type": "object", "properties": {"detail": {"type": "string"}}, "required": ["detail"]}
KEY = {"in": "header", "name": KEY_HEADER, "schema": {"type": "string"}, "description": "A repeat counts once."}
# What the reference offers to try. It would otherwise make up a body with every key, which would be refused.
EXAMPLES = {
    "import_character": {"name": "Tam", "stats": dict.fromkeys(("ST", "AG", "CO", "EN", "HE", "IQ", "WI", "FO"), 100)},
    "record_event": {"do": "hit", "damage": 5, "cause": "Arrow"},
    "roll": {"formula": "2d6 + 1"},
    "pass_time": {"hours": 1},
    "correct": {"damage": 3},
}


class AsAFileIsRead(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        return reading.parsed(request.body)


api = NinjaAPI(
    title="Musterbook API",
    version="1",
    description="Make a token on your account page, and give it under Authorize. What you try here really happens.",
    urls_namespace="api",
    openapi_url=None,
    parser=AsAFileIsRead(),
)
api.add_decorator(with_a_token, mode="view")
api.add_router("", router)


def _refused(request: HttpRequest, error: Any) -> HttpResponse:
    match error:
        case NotFound():
            return errors.not_found(request, error) if str(error) == str(NotFound()) else errors.as_json(404, error)
        case NotAllowed():
            return errors.as_json(403, error)
        case Repeated():
            return errors.as_json(409, ALREADY_DONE)
        case HttpError():
            return errors.as_json(error.status_code, error.__cause__ or error)
        case BadValue():
            return errors.as_json(422, f"{error.name}: {error}")
        case NoSuchFace():
            return errors.as_json(422, f"dice.{error.name}: {error}")
        case ValidationError(errors=[first, *_]):
            return errors.as_json(422, _in_one_line(first))
    return errors.as_json(422, error)


def _in_one_line(error: Any) -> str:
    source, *place = error["loc"]
    if source == "body":
        # The view's own name for its body comes first, and then the kind of an event.
        place = place[2:] if place[0] == "event" and place[1:] and place[1] in EVENTS else place[1:]
    return reading.in_one_line({**error, "loc": place or [source]})  # type: ignore[typeddict-item]


for _kind in (Refused, Repeated, HttpError, ValidationError, NoSuchFace, reading.BadFile):
    api.add_exception_handler(_kind, _refused)


@cache
def described() -> dict[str, Any]:
    """The OpenAPI schema, with what the gate adds to every request."""
    schema = api.get_openapi_schema()
    refused = {"content": {"application/json": {"schema": REFUSAL}}, "description": "`detail` names the cause."}
    for methods in schema["paths"].values():
        for method, operation in methods.items():
            operation["operationId"] = operation["operationId"].removeprefix("characters_api_routes_")
            operation["responses"] |= {"4XX": refused, 503: refused}
            operation["parameters"] += [KEY] if method == "post" else []
            if body := operation.get("requestBody"):
                body["content"]["application/json"]["example"] = EXAMPLES[operation["operationId"]]
    schema["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return {**schema, "security": [{"token": []}]}


@require_safe
def openapi(request: HttpRequest) -> HttpResponse:
    return JsonResponse(described())


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    return render(request, "characters/api/reference.html")


urlpatterns = [
    path("openapi.json", openapi, name="api_schema"),
    path("docs", reference, name="api_reference"),
    path("", api.urls),
]
