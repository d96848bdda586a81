"""Finding the ruleset, the house rules and the bots that a command line names."""

import contextlib
import functools
import importlib.util
import os
import sys
import zlib
from argparse import Namespace
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import TypeVar, cast

import attrs

import bowers
from bowers import Ruleset, bots
from bowers._cli.terminal import CommandError
from bowers._core.arguments import listing, quote
from bowers._formats.record import rules_of_record
from bowers._formats.rules import Wording
from bowers._matches.game import where_raised
from bowers._rules.settings import defaults_of, make_value, settings_of
from bowers._variants.registry import find_house_rule
from bowers.bots._named import BotNameError, find_bot
from bowers.rules import HouseRule

_V = TypeVar("_V", Ruleset, HouseRule)
_Found = Ruleset | HouseRule | type[Ruleset] | type[HouseRule]
_NAME_IT = "name it as module:name"
_WORDING = Wording("the command line", _NAME_IT, _NAME_IT, _NAME_IT)

loaded_files: list[Path] = []  # A worker must load these too, before it can unpickle their code.


def choose_rules(options: Namespace) -> Ruleset:
    """Make the ruleset that a variant, ``--rule`` and ``--set`` describe."""
    variant = _find(options.variant or bowers.FiveCard.name, Ruleset)
    extras = [_find(name, HouseRule) for name in options.house_rules]
    texts, *rule_texts = _share_out(options.settings, [variant, *extras])
    rules = _make(variant, texts)
    added = [_make(rule, own) for rule, own in zip(extras, rule_texts, strict=True)]
    return attrs.evolve(rules, house_rules=(*rules.house_rules, *added)) if added else rules


def names_own_code(options: Namespace) -> bool:
    """Tell whether the rules come from a module, so that a record alone cannot restore them."""
    return any(":" in name for name in (options.variant or "", *options.house_rules))


def recorded_rules(record: bytes, options: Namespace) -> Ruleset:
    """Return a record's ruleset, refusing a command line that disagrees with it."""
    if not (options.variant or options.house_rules or options.settings):
        return rules_of_record(record, wording=_WORDING)
    named = [_find(options.variant, Ruleset)] if options.variant else []
    given: list[_Found] = [*named, *(_find(name, HouseRule) for name in options.house_rules)]
    given += [rule for each in named if isinstance(each, Ruleset) for rule in each.house_rules]
    classes = [_class_of(each) for each in given]
    with contextlib.suppress(bowers.RecordError):  # A setting may be one that JSON cannot hold.
        rules = rules_of_record(record, classes)
        if {type(rules), *map(type, rules.house_rules)} >= set(classes) and not options.settings:
            return rules
    # Otherwise the record is checked against the command line, and any difference is named.
    return rules_of_record(record, given=choose_rules(options), wording=_WORDING)


def expert(effort: int | None) -> bots.ExpertBot:
    """Return the expert, at its usual effort unless one is given."""
    return bots.ExpertBot() if effort is None else bots.ExpertBot(effort=effort)


def choose_bot(name: str, rules: Ruleset, effort: int | None) -> bots.Bot:
    """Return a built-in bot, or import ``module:name``, making one if that is a class."""
    if name.strip().lower() == "expert":
        return expert(effort)
    try:
        return find_bot(name, rules, _load)
    except BotNameError as error:
        raise CommandError(str(error)) from None


def _find(name: str, base: type[_V]) -> _V | type[_V]:
    """Return a ruleset or a house rule, by its own name or as ``module:name``."""
    look_up = bowers.find_ruleset if issubclass(base, Ruleset) else find_house_rule
    found = _load(name) if ":" in name else look_up(name)
    if isinstance(found, base) or (isinstance(found, type) and issubclass(found, base)):
        return found
    raise CommandError(f"{name} is {quote(found)}, not a {base.__name__} or a subclass of it")


def _load(name: str) -> object:
    """Import ``module:name``, where the module may be the path of a file."""
    module, _, attribute = name.rpartition(":")
    module = module.removesuffix(".py")
    try:
        if "/" in module or os.sep in module:
            home = load_file(Path(f"{module}.py").expanduser().absolute())
        else:  # `python -m` looks in the current folder, but an installed command does not.
            _look_first_in(Path.cwd())
            home = importlib.import_module(module)
        return functools.reduce(getattr, attribute.split("."), home)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        reason = f"{type(error).__name__}: {error}{where_raised(error)}"
        raise CommandError(f"cannot load {name}: {reason}") from None


def load_file(path: Path) -> ModuleType:
    """Import a file once, with its neighbours importable as they are for a script."""
    # The name is the same in every process, and differs for old/bot.py and new/bot.py.
    name = f"{path.stem.replace('.', '_')}_{zlib.crc32(os.fsencode(path.resolve())):08x}"
    if name not in sys.modules:
        _look_first_in(path.parent)
        spec = cast(ModuleSpec, importlib.util.spec_from_file_location(name, path))
        sys.modules[name] = importlib.util.module_from_spec(spec)
        cast(Loader, spec.loader).exec_module(sys.modules[name])
        loaded_files.append(path)
    return sys.modules[name]


def _look_first_in(folder: Path) -> None:
    if sys.path[:1] != [str(folder)]:
        sys.path.insert(0, str(folder))


def _class_of(found: _Found) -> type[Ruleset] | type[HouseRule]:
    return found if isinstance(found, type) else type(found)


def _share_out(settings: list[str], owners: list[_Found]) -> list[dict[str, str]]:
    """Give each ``NAME=VALUE`` to whichever of the variant and the house rules has that setting."""
    shares: list[dict[str, str]] = [{} for _ in owners]
    for setting in settings:
        label, equals, text = (part.strip() for part in setting.partition("="))
        prefix, _, key = label.rpartition(".")
        key = key.replace("-", "_")
        if not equals:
            raise CommandError(f"{key} needs a value, as in --set {key}=VALUE")
        meant = [n for n, owner in enumerate(owners) if prefix in ("", owner.name)]
        if not meant:
            raise CommandError(f"cannot set {label}: {quote(prefix)} is not among the rules in use")
        having = [n for n in meant if key in defaults_of(_class_of(owners[n]))]
        if len(having) > 1:
            raise CommandError(f"say which: {listing(f'{owners[n].name}.{key}' for n in having)}")
        shares[(having or meant)[0]][key] = text  # One that nobody has is refused by name later.
    return shares


def _make(found: _V | type[_V], texts: dict[str, str]) -> _V:
    """Make a class, or change a ready-made value, by settings as they were typed."""
    if isinstance(found, type):
        return make_value(found, texts, typed=True)
    typed = settings_of(make_value(type(found), texts, typed=True)) if texts else {}
    return attrs.evolve(found, **{key: typed.get(key, ()) for key in texts})
