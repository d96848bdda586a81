"""Writes the API reference: an entry for each name in the summary table of a page in ``api``.

Autodoc would show the private modules that names come from, and the annotations that are
there only for the compiler. It would also give the fields of a class no types.
"""

import enum
import importlib
import inspect
import re
import sys
import textwrap
import typing

from sphinx.ext.napoleon import Config, GoogleDocstring
from sphinx.pycode import ModuleAnalyzer
from sphinx.util import logging
from sphinx.util.typing import stringify_annotation

import bowers

ROW = re.compile(r"^\| `([\w.]+)` \| (.*) \|$", re.MULTILINE)
FIELDS = re.compile(r"^Attributes:\n((?: {4}.*\n?)+)", re.MULTILINE)
FIELD = re.compile(r"^ {4}(\w+): (.*(?:\n {8}.*)*)", re.MULTILINE)
# These come from functions, and what they are made of is private.
MADE_FOR_YOU = {
    "Beliefs",
    "Environment",
    "LearnerEnv",
    "OpenTable",
    "Outcome",
    "State",
    "Table",
    "View",
}
# What a caller would write for the annotations that serve the compiler and the type checker.
PLAINER = {"MaybeNone": "None", "SupportsIndex": "int", "i64": "int"}
PUBLIC = {*bowers.__all__, *bowers.bots.__all__, *bowers.rules.__all__}

logger = logging.getLogger(__name__)


def type_text(annotation, module):
    """Write a type with public names only, spelling out the module's private aliases."""
    annotation = getattr(annotation, "__forward_arg__", annotation)
    text = annotation if isinstance(annotation, str) else stringify_annotation(annotation)
    text = re.sub(r"^(?:ClassVar|Final|Given)\[(.*)\]$", r"\1", text)
    text = re.sub(r"\b(?:bowers|collections|random|typing)(?:\.[a-z_]+)*\.", "", text)

    def plainly(word):
        alias = getattr(sys.modules[module], word, None)
        is_alias = typing.get_args(alias) or (word.startswith("_") and isinstance(alias, str))
        if is_alias and word not in PLAINER.keys() | PUBLIC:
            return type_text(alias, module)
        return PLAINER.get(word, word)

    return re.sub(r"\w+", lambda match: plainly(match[0]), text)


class Unquoted(str):
    def __repr__(self):
        return str(self)


def signature(function):
    def typed(annotation):
        if annotation is inspect.Signature.empty:
            logger.warning("the signature of %s lacks a type", function.__qualname__)
            return annotation
        return Unquoted(type_text(annotation, function.__module__))

    whole = inspect.signature(function)
    shown = [
        parameter.replace(annotation=typed(parameter.annotation))
        for parameter in whole.parameters.values()
        if parameter.name != "self"
    ]
    returns = whole.empty if inspect.isclass(function) else typed(whole.return_annotation)
    return str(inspect.Signature(shown, return_annotation=returns))


def entry(kind, heading, docstring, *members, **options):
    """Write one directive of Sphinx's Python domain."""
    lines = [f":{option}: {value}" for option, value in options.items()]
    prose = GoogleDocstring(docstring, Config(napoleon_use_rtype=False))
    body = "\n".join([*lines, "", str(prose), "", *members])
    return f".. py:{kind}:: {heading}\n{textwrap.indent(body, '   ')}\n"


def field_descriptions(cls):
    """Read them from under ``Attributes:``, and from the strings that follow assignments."""
    section = "".join(FIELDS.findall(inspect.cleandoc(cls.__doc__)))
    found = {name: " ".join(text.split()) for name, text in FIELD.findall(section)}
    for (owner, name), lines in ModuleAnalyzer.for_module(cls.__module__).find_attr_docs().items():
        if owner == cls.__name__ and not name.startswith("_"):
            found[name] = "\n".join(lines)
    return found


def field_type(cls, name):
    """Find a field's type in its class, or else in the constructor that sets it."""
    for owner in cls.__mro__:
        if annotation := inspect.get_annotations(owner).get(name):
            return type_text(annotation, owner.__module__)
    if parameter := inspect.signature(cls).parameters.get(name):
        return type_text(parameter.annotation, cls.__module__)
    # The environments make their own ``encoding``, which is named for its class.
    return name.capitalize()


def fields(cls):
    """Yield an entry for each field, setting and constant that a class describes or adds."""
    if issubclass(cls, enum.Enum):
        yield from (entry("attribute", member.name, "") for member in cls)
        return
    described = field_descriptions(cls)
    inherited = {name for base in cls.__mro__[1:] for name in inspect.get_annotations(base)}
    added = [name for name in inspect.get_annotations(cls) if name not in inherited]
    for name in dict.fromkeys([*described, *added]):
        if not name.startswith("_"):
            yield entry("attribute", name, described.get(name, ""), type=field_type(cls, name))


def methods(cls):
    """Yield an entry for each method and property. One without a docstring is an override."""
    for name, member in vars(cls).items():
        if name.startswith("_") or not member.__doc__:
            continue
        if isinstance(member, property):
            kind = type_text(inspect.signature(member.fget).return_annotation, cls.__module__)
            yield entry("property", name, inspect.getdoc(member), type=kind)
        elif inspect.isroutine(member):
            flags = {"staticmethod": ""} if isinstance(member, staticmethod) else {}
            heading = name + signature(getattr(cls, name))
            yield entry("method", heading, inspect.getdoc(member), **flags)


def class_entry(name, cls):
    if typing.is_typeddict(cls):  # formats.md explains its keys.
        return entry("class", name, inspect.cleandoc(cls.__doc__))
    is_error = issubclass(cls, Exception)
    if not (name in MADE_FOR_YOU or issubclass(cls, Exception | enum.Enum | bowers.rules.Phase)):
        name += signature(cls)
    text = FIELDS.sub("", inspect.cleandoc(cls.__doc__))
    bases = [
        f"``{base.__name__}``" for base in cls.__bases__ if is_error or base.__name__ in PUBLIC
    ]
    if bases:
        text = f"Subclass of {' and '.join(bases)}.\n\n{text}"
    return entry("exception" if is_error else "class", name, text, *fields(cls), *methods(cls))


def value_entry(name, value, summary):
    """Describe a constant or a type alias, which has no docstring, by its row of the table."""
    if typing.get_args(value):
        return entry("type", name, summary, canonical=type_text(value, "bowers"))
    kind = type(value).__name__
    if kind == "tuple":
        kind = f"tuple[{', '.join(type(item).__name__ for item in value)}]"
    return entry("data", name, summary, type=kind)


def describe(path, summary):
    module, _, name = f"bowers.{path}".rpartition(".")
    thing = getattr(importlib.import_module(module), name)
    if inspect.isclass(thing):
        text = class_entry(name, thing)
    elif inspect.isfunction(thing):
        text = entry("function", name + signature(thing), inspect.getdoc(thing))
    else:
        text = value_entry(name, thing, summary.replace("`", "``"))
    return f".. py:currentmodule:: {module}\n\n{text}"


def add_entries(app, page, source):
    if page.startswith("api/") and (rows := ROW.findall(source[0])):
        entries = "\n".join(describe(*row) for row in rows)
        linked = ROW.sub(r"| {py:obj}`\1 <bowers.\1>` | \2 |", source[0])
        source[0] = f"{linked}\n````{{eval-rst}}\n{entries}\n````\n"


def always_outdated(app, env, added, changed, removed):
    """Sphinx cannot tell when a docstring has changed."""
    return [page for page in env.found_docs if page.startswith("api/")]


def setup(app):
    if bowers.COMPILED:
        raise RuntimeError("compiled functions have no types to show: install with BOWERS_PURE=1")
    app.connect("source-read", add_entries)
    app.connect("env-get-outdated", always_outdated)
    return {"parallel_read_safe": True}
