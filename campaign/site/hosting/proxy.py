"""With MUSTERBOOK_URL set, every request must come through the HTTPS proxy, which says who the client is."""

from functools import lru_cache
from ipaddress import ip_address

from django.conf import settings
from django.core.exceptions import MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse

from campaign.site.middleware import Handler


def only_through_the_proxy(get_response: Handler) -> Handler:
    if not settings.SITE_URL:
        raise MiddlewareNotUsed

    @lru_cache(maxsize=64)
    def is_a_proxy(peer: str) -> bool:
        return any(ip_address(peer) in network for network in settings.PROXIES)

    def middleware(request: HttpRequest) -> HttpResponse:
        # A redirect to the public address would go round for ever when it is the proxy that is set up wrongly.
        peer = request.META["REMOTE_ADDR"]
        if not is_a_proxy(peer):
            return _refusal(f"add its proxy's address, {peer}, to MUSTERBOOK_PROXIES")
        if "HTTP_X_FORWARDED_PROTO" not in request.META:
            return _refusal("have its proxy send X-Forwarded-Proto and X-Forwarded-For")
        # The proxy writes the last address. Any before it are the client's own claims.
        request.META["REMOTE_ADDR"] = request.META.get("HTTP_X_FORWARDED_FOR", peer).rpartition(",")[2].strip()
        return get_response(request)

    return middleware


def _refusal(cure: str) -> HttpResponse:
    text = f"This site is at {settings.SITE_URL}/\nIf that is what you opened, whoever runs it must {cure}.\n"
    return HttpResponse(text, status=400, content_type="text/plain; charset=utf-8")
