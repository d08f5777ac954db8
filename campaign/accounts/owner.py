"""What the site's owner does for other accounts."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaign import access
from campaign.accounts import resets
from campaign.models import User
from campaign.site import links


def accounts(request: HttpRequest) -> HttpResponse:
    access.owner(request)
    return render(request, "campaign/accounts.html", {"accounts": User.objects.filter(is_owner=False)})


@require_POST
def reset_link(request: HttpRequest, user_id: UUID) -> HttpResponse:
    holder = _other_account(request, user_id)
    link = links.to_share(request, resets.link_path(holder))
    return render(request, "campaign/reset_link.html", {"holder": holder, "link": link})


@require_POST
def allow_inviting(request: HttpRequest, user_id: UUID) -> HttpResponse:
    holder = _other_account(request, user_id)
    holder.may_invite_newcomers = "allow" in request.POST
    holder.save(update_fields=["may_invite_newcomers"])
    messages.success(request, f"{holder} may {'now' if holder.may_invite_newcomers else 'no longer'} invite newcomers.")
    return redirect("accounts")


def _other_account(request: HttpRequest, user_id: UUID) -> User:
    access.owner(request)
    return get_object_or_404(User, pk=user_id, is_owner=False)
