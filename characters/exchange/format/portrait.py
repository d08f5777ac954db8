"""A portrait in a file, which is treated like any upload."""

from base64 import b64decode
from io import BytesIO
from typing import Annotated, Any

from pydantic import PlainValidator, WithJsonSchema

from characters.models import Portrait
from characters.portraits.pictures import portrait_from


def _encoded_afresh(value: Any) -> Portrait:
    try:
        content = b64decode("".join(value.split()), validate=True)
    except (AttributeError, ValueError) as error:
        raise ValueError("a picture in base64 is needed") from error
    return portrait_from(BytesIO(content), len(content))


Picture = Annotated[
    Any, PlainValidator(_encoded_afresh), WithJsonSchema({"type": "string", "contentEncoding": "base64"})
]
