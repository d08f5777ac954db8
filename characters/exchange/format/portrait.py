"""A portrait in a file, which is treated like any upload."""

from base64 import b64decode
from typing import Annotated, Any

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.datastructures import MultiValueDict
from pydantic import PlainValidator, WithJsonSchema

from characters.editor.portraits import PortraitForm, portrait_of
from characters.models import Portrait


def _encoded_afresh(value: Any) -> Portrait:
    try:
        content = b64decode("".join(value.split()), validate=True)
    except (AttributeError, ValueError) as error:
        raise ValueError("a picture in base64 is needed") from error
    form = PortraitForm({}, MultiValueDict({"picture": [SimpleUploadedFile("portrait", content)]}))
    if not form.is_valid():
        raise ValueError(form.errors["picture"][0])
    return portrait_of(form.cleaned_data["picture"])


Picture = Annotated[
    Any, PlainValidator(_encoded_afresh), WithJsonSchema({"type": "string", "contentEncoding": "base64"})
]
