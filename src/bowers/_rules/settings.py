"""The settings of rulesets and house rules: declaring, checking and reading them."""

from __future__ import annotations

import json
import operator
import sys
from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeVar

import attrs

from bowers._core.arguments import clip, quote, without_numpy
from bowers._core.errors import RulesetError

if TYPE_CHECKING:
    from bowers._rules.house_rule import HouseRule
    from bowers._rules.ruleset import Ruleset

V = TypeVar("V", bound="Ruleset | HouseRule")

_SWITCHES = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}
_SWITCHES |= {"1": True, "0": False}
_MAX_DEPTH = 50
_TOO_DEEP = f"a setting may be nested at most {_MAX_DEPTH} deep"
_DECORATE = "annotate it and decorate the class with @attrs.frozen(kw_only=True)"


def settings_of(value: Ruleset | HouseRule) -> dict[str, Any]:
    """Return the keyword arguments that make a value again, without needless ``house_rules``."""
    fields = attrs.fields(type(value))
    settings = {str(field.alias): getattr(value, field.name) for field in fields if field.init}
    if settings.get("house_rules") == () == fields.house_rules.default:
        del settings["house_rules"]
    return settings


def defaults_of(kind: type) -> dict[str, Any]:
    """Return each keyword argument of a class, with its default."""
    return {str(field.alias): field.default for field in fields_of(kind) if field.init}


def check_settings(value: Ruleset | HouseRule) -> None:
    """Turn NumPy's scalars into Python's, and refuse a setting of the wrong type."""
    if not isinstance(value.name, str) or not value.name:
        raise RulesetError(f"`name` must be some text, not {quote(value.name)}")
    for field in fields_of(type(value)):
        setting = getattr(value, field.name)
        if getattr(setting, "ndim", None) == 0:
            setting = without_numpy(setting)
        if type(field.default) is int and not isinstance(setting, int):
            setting = operator.index(setting) if isinstance(setting, SupportsIndex) else setting
        wanted = {bool: "True or False", int: "an integer"}.get(type(field.default))
        if wanted and type(setting) is not type(field.default):
            raise RulesetError(f"{field.name} must be {wanted}, not {quote(setting)}")
        object.__setattr__(value, field.name, setting)
    try:
        hash(value)
    except TypeError as error:
        raise RulesetError(f"the settings of {value.name} must be hashable: {error}") from None


def make_value(kind: type[V], settings: Mapping[str, object], *, typed: bool = False) -> V:
    """Make a ruleset or a house rule from JSON values, or from texts that were ``typed``."""
    defaults, values = defaults_of(kind), dict[str, Any]()
    for key, value in settings.items():
        if key not in defaults:
            known = ", ".join(defaults)
            raise RulesetError(f"{kind.name} has no setting {quote(key)}; it has {known or 'none'}")
        model = defaults[key]
        values[key] = like(model, _from_text(key, str(value).strip(), model) if typed else value)
    try:
        return kind(**values)
    except (TypeError, ValueError) as error:  # A plug-in's own validators may raise these.
        raise RulesetError(clip(str(error), 300)) from None


def like(model: object, value: object, depth: int = 0) -> object:
    """Give a JSON value the type of a model. Other languages write 10 as 10.0, and 2.0 as 2."""
    if type(value) is list:
        if depth == _MAX_DEPTH:
            raise RulesetError(_TOO_DEEP)
        return tuple(like(None, item, depth + 1) for item in value)
    if type(model) is float and type(value) is int and value.bit_length() <= 53:
        return float(value)
    return int(value) if type(model) is int and type(value) is float and value % 1 == 0 else value


def _from_text(key: str, text: str, model: object) -> object:
    if isinstance(model, bool):
        if text.lower() not in _SWITCHES:
            raise RulesetError(f"{key} must be on or off, not {quote(text)}")
        return _SWITCHES[text.lower()]
    try:
        value = json.loads(text)
    except ValueError:
        return text
    except RecursionError:
        raise RulesetError(_TOO_DEEP) from None
    return text if isinstance(model, str) and not isinstance(value, str) else value


def prepare_subclass(cls: Any) -> None:
    """Check a new subclass of a value with settings, and fill in what it leaves out."""
    own = vars(cls)
    if "name" not in own:
        cls.name = cls.__name__
    if "__attrs_attrs__" in own:  # attrs is rebuilding the class with slots.
        return
    for field in attrs.fields(cls):
        if field.name in own and field.name not in _annotated_names(cls):
            raise RulesetError(f"to change the default {field.name}, {_DECORATE}")
    if _has_unmerged_settings(cls):
        # Only its first use shows that no decorator is coming to merge them.
        cls.__new__ = staticmethod(_merge_and_make)


def fields_of(cls: Any) -> tuple[attrs.Attribute[Any], ...]:
    """Return a class's settings, refusing a default that attrs was never told of."""
    if _has_unmerged_settings(cls):
        attrs.frozen(these={}, kw_only=True, slots=False)(cls)
    fields: tuple[attrs.Attribute[Any], ...] = attrs.fields(cls)
    for base in cls.__mro__:
        if "__attrs_attrs__" not in vars(base):
            for field in fields:
                if field.name in vars(base):
                    raise RulesetError(f"to change the default {field.name}, {_DECORATE}")
    return fields


def _has_unmerged_settings(cls: type) -> bool:
    """Tell whether a class has bases with settings, no one of which knows them all."""
    first, *others = [base for base in cls.__mro__ if "__attrs_attrs__" in vars(base)]
    return not all(issubclass(first, other) for other in others)


def _merge_and_make(cls: type, /, *_args: object, **_settings: object) -> object:
    fields_of(cls)
    return object.__new__(cls)


def _annotated_names(cls: type) -> Collection[str]:
    if sys.version_info >= (3, 14):  # Reading them plainly would evaluate forward references.
        import annotationlib

        return annotationlib.get_annotations(cls, format=annotationlib.Format.FORWARDREF)
    return cls.__annotations__
