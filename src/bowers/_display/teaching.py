"""A scene's help and meanings, for a caller that has only a view."""

from collections.abc import Sequence

from bowers._core.moves import Move
from bowers._display.help import help_at
from bowers._display.meanings import meaning_at
from bowers._display.moment import Moment
from bowers._display.narration import people_named
from bowers._views.view import View


def help_for(view: View, names: Sequence[str] | None = None) -> str:
    """Say what is being decided, or nothing if nobody is to move."""
    if view.turn is None:
        return ""
    return help_at(Moment(view, view.turn, people_named(names, view.player)))


def meaning_of(move: Move, view: View, names: Sequence[str] | None = None) -> str:
    """Say what one of the mover's moves commits them to, or nothing if that is not known."""
    if view.turn is None:
        return ""
    return meaning_at(Moment(view, view.turn, people_named(names, view.player)), move)
