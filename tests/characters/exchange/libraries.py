"""Taking a library out of a campaign, and bringing one in, as a GM does."""

import json

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.reading import form_data
from tests.table import url


def preview(gm, campaign, content, filename="library.json"):
    content = json.dumps(content) if isinstance(content, dict) else content
    upload = SimpleUploadedFile(filename, content.encode() if isinstance(content, str) else content)
    return gm.post(url("import_library", campaign), {"file": upload}).text


def confirm(gm, campaign, page, **more):
    assert 'name="upload"' in page, page[page.find("<main") :]
    return gm.post(url("import_library", campaign), form_data(page, "upload") | more, follow=True).text


def bring_in(gm, campaign, content, filename="library.json", **more):
    return confirm(gm, campaign, preview(gm, campaign, content, filename), **more)


def export(gm, campaign):
    return gm.get(url("export_library", campaign)).content


def values(campaign):
    return {entry.name: entry.values for entry in campaign.library.all()}
