"""The JSON Schema of the character file, made from the models that read it."""

import re
from functools import cache
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from characters.exchange.format.schema import OWN_KEYS, CharacterFile
from characters.exchange.format.values import AnyCaseRecord


@cache
def character_schema() -> dict[str, Any]:
    schema = CharacterFile.model_json_schema(schema_generator=_AsItIsRead)
    scores = [{"required": [keys[0]]} for keys in OWN_KEYS.values()]
    return {"$schema": _AsItIsRead.schema_dialect, **schema, "title": "Musterbook character", "anyOf": scores}


class _AsItIsRead(GenerateJsonSchema):
    """Adds what the reader allows beyond the types: any letter case, and a null for a key that may be left out."""

    def literal_schema(self, schema: core_schema.LiteralSchema) -> JsonSchemaValue:
        words = schema["expected"]
        return {"anyOf": [{"enum": words}, {"type": "string", "pattern": _in_any_case(*words)}]}

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        described = super().model_schema(schema)
        keys = described["properties"]
        required = described.get("required", [])
        for key in keys.keys() - set(required):
            default = {"default": keys[key].pop("default")} if "default" in keys[key] else {}
            if {"type": "null"} not in keys[key].get("anyOf", []):
                keys[key] = {"anyOf": [keys[key], {"type": "null"}]}
            keys[key] |= default
        if issubclass(schema["cls"], AnyCaseRecord):
            described["patternProperties"] = {_in_any_case(key): value for key, value in keys.items()}
            lacks = (
                {"propertyNames": {"not": {"pattern": _in_any_case(key)}}} for key in described.pop("required", [])
            )
            described |= {"not": {"anyOf": list(lacks)}} if required else {}
        return described

    def dict_schema(self, schema: core_schema.DictSchema) -> JsonSchemaValue:
        names, values = (self.generate_inner(each) for each in (schema["keys_schema"], schema["values_schema"]))
        return {"type": "object", "propertyNames": names, "additionalProperties": values}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def _in_any_case(*words: str) -> str:
    def letter(char: str) -> str:
        return f"[{char.upper()}{char.lower()}]" if char.isalpha() else r"[\s_]+" if char in " _" else f"[{char}]"

    return rf"^\s*({'|'.join(re.sub('.', lambda found: letter(found[0]), word) for word in words)})\s*$"
