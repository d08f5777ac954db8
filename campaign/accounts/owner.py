"""What the site's owner does for other accounts."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign import access
from campaign.accounts import mail, operations, tokens
from campaign.forms.refusals import refusal_as_message
from campaign.models import User
from campaign.site import links


def accounts(request: HttpRequest) -> HttpResponse:
    access.owner(request)
    context = {"accounts": User.objects.filter(is_owner=False), "undelivered": mail.undelivered()}
    return render(request, "campaign/accounts.html", context)


@require_POST
def reset_link(request: HttpRequest, user_id: UUID) -> HttpResponse:
    """Nothing is stored: the link is signed."""
    access.owner(request)
    holder = get_object_or_404(User, pk=user_id, is_owner=False)
    link = links.to_share(request, tokens.reset_path(holder))
    return render(request, "campaign/reset_link.html", {"holder": holder, "link": link})


@require_POST
def allow_inviting(request: HttpRequest, user_id: UUID) -> HttpResponse:
    access.owner(request)
    allowed = "allow" in request.POST
    with refusal_as_message(request):
        account = operations.allow_inviting(access.caller(request), user_id, allowed)
        messages.success(request, f"{account} may {'now' if allowed else 'no longer'} invite newcomers.")
    return redirect("accounts")


@require_POST
def dismiss_mail_error(request: HttpRequest, user_id: UUID) -> HttpResponse:
    access.owner(request)
    with refusal_as_message(request):
        operations.dismiss_mail_error(access.caller(request), user_id)
    return redirect("accounts")
