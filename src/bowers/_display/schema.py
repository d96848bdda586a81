"""The JSON Schema of a scene, generated from the types in ``shape.py``."""

import types
import typing
from typing import Annotated, Any, Literal

from bowers._display.shape import Scene

_SIMPLE = {str: "string", int: "integer", bool: "boolean", types.NoneType: "null"}


def scene_schema() -> dict[str, Any]:
    """Return the JSON Schema of a scene.

    >>> scene_schema()["title"]
    'bowers scene'
    """
    parts: dict[str, Any] = {}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "bowers scene",
        "description": (
            "A game of two-handed euchre as one screen shows it. Later releases may add keys."
        ),
        **_object(Scene, parts),
        "$defs": parts,
    }


def _object(kind: type, parts: dict[str, Any]) -> dict[str, Any]:
    keys = typing.get_type_hints(kind, include_extras=True)
    properties = {key: _value(hint, parts) for key, hint in keys.items()}
    return {"type": "object", "required": list(keys), "properties": properties}


def _value(hint: Any, parts: dict[str, Any]) -> dict[str, Any]:
    """Translate one annotation, adding to ``parts`` each class that it uses."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is Annotated:
        return _value(arguments[0], parts) | dict(arguments[1:])
    if origin is Literal:
        return {"enum": list(arguments)}
    if origin is list:
        return {"type": "array", "items": _value(arguments[0], parts)}
    if origin is dict:
        return {"type": "object", "additionalProperties": _value(arguments[1], parts)}
    if origin in (types.UnionType, typing.Union):
        return {"anyOf": [_value(each, parts) for each in arguments]}
    if typing.is_typeddict(hint):
        name = hint.__name__.removeprefix("Scene").lower()
        about = {"description": hint.__doc__} if hint.__doc__ else {}
        parts[name] = about | _object(hint, parts)
        return {"$ref": f"#/$defs/{name}"}
    return {"type": _SIMPLE[hint]}
