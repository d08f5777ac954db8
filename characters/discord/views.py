from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign import access
from campaign.forms.editing import EditForm
from campaign.forms.refusals import refusal_as_message, refusal_on
from campaign.models import DiscordChannel
from characters.discord import operations


class ChannelForm(EditForm):
    # This widget never sends back what was typed.
    address = forms.CharField(required=False, widget=forms.PasswordInput({"type": "text", "autocomplete": "off"}))

    def __init__(self, request: HttpRequest, channel: DiscordChannel) -> None:
        super().__init__(request.POST or None, initial=channel.topics)
        self.fields.update(forms.fields_for_model(DiscordChannel, DiscordChannel.TOPICS))
        address = self.fields["address"]
        address.label = "Another webhook's address" if channel.webhook else "The webhook's address"
        address.help_text = "In Discord, choose Edit Channel, Integrations, Webhooks, and then Copy Webhook URL."


def channel(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = access.gm(request, campaign_id)
    found = DiscordChannel.objects.filter(campaign=viewer.campaign).first() or DiscordChannel()
    form = ChannelForm(request, found)
    if form.is_valid():
        with refusal_on(form):
            operations.set_up(viewer, form.cleaned_data["address"], form.edits())
            messages.success(request, "Saved. What happens from now on is posted as you chose.")
            return redirect("discord", campaign_id)
    return render(request, "characters/discord.html", {"viewer": viewer, "form": form, "channel": found})


@require_POST
def send_a_test(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = access.gm(request, campaign_id)
    with refusal_as_message(request):
        return redirect(operations.send_a_test(viewer))
    return redirect("discord", campaign_id)


@require_POST
def disconnect(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    operations.disconnect(access.gm(request, campaign_id))
    messages.success(request, "Nothing more is posted, and the address is forgotten.")
    return redirect("discord", campaign_id)
