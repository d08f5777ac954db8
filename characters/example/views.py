from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign import access
from characters.example import operations


@require_POST
def load_example(request: HttpRequest) -> HttpResponse:
    return redirect(operations.load_example(access.caller(request)))
