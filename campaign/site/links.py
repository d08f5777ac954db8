"""Links that leave the site, to be opened on someone else's device."""

from dataclasses import dataclass
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe

from campaign.site.hosting.environment import is_this_computer


@dataclass(frozen=True)
class Link:
    url: str

    @property
    def only_opens_here(self) -> bool:
        return is_this_computer(urlsplit(self.url).hostname or "")

    @property
    def qr_code(self) -> SafeString:
        svg = segno.make_qr(self.url).svg_inline(omitsize=True, light="#fff", title="QR code of the link")
        return mark_safe(svg)


def to_share(request: HttpRequest, path: str) -> Link:
    """A GM who browses a shared site as localhost still gets a link that the players' phones can open."""
    if settings.SITE_URL:
        return Link(settings.SITE_URL + path)
    link = Link(request.build_absolute_uri(path))
    if not (link.only_opens_here and settings.SHARED_HOSTS):
        return link
    parts = urlsplit(link.url)
    return Link(parts._replace(netloc=settings.SHARED_HOSTS[0] + (f":{parts.port}" if parts.port else "")).geturl())
