"""Players' names. Each is shown as it was typed, or refused with the reason."""

import unicodedata

LONGEST = 24
JOINERS = "\u200c\u200d"  # Invisible, but Persian and emoji are spelt with them.
FILLERS = "\u115f\u1160\u2800\u3164\uffa0"  # Unicode calls them letters or symbols. None shows.
# Cyrillic and Greek letters that can pass for Latin ones, in one case or the other.
LOOKALIKES = str.maketrans("авекмнорстухіјѕαβεζηικμνορτυχ", "abekmhopctyxijsabezhikmnoptyx")


class BadNameError(Exception):
    """A name that could not be shown as it is, or would mislead."""


def unnamed(player: int) -> str:
    return f"Player {player + 1}"


def checked(typed: str, player: int, opponent: str | None) -> str:
    """Return a player's name without the spaces around it. They need not give one."""
    if not typed:
        return unnamed(player)
    name = typed.strip(" \u00a0\u3000")
    if len(name) > LONGEST:
        raise BadNameError(f"a name can have at most {LONGEST} characters, not {len(name)}")
    for character in name:
        is_special = unicodedata.category(character) in ("Cc", "Cf", "Cs", "Zl", "Zp")
        if is_special and character not in JOINERS:
            raise BadNameError(f"a name cannot hold U+{ord(character):04X}, which is not printable")
    if not reading(name):
        raise BadNameError("this name would show as a blank")
    if name.split() != name.split(" "):
        raise BadNameError("put one ordinary space between the words of a name")
    if reading(name) == "you":
        raise BadNameError('choose another name: each screen calls its own player "you"')
    for other in (opponent or "", unnamed(1 - player)):
        if reading(name) == reading(other):
            raise BadNameError(f'choose a name that cannot be taken for the other seat, "{other}"')
    return name


def reading(name: str) -> str:
    """Reduce a name to what tells it apart at a glance."""
    letters = unicodedata.normalize("NFKC", name).casefold().translate(LOOKALIKES)
    return "".join(filter(is_visible, letters))


def is_visible(character: str) -> bool:
    is_blank = character.isspace() or character in JOINERS + FILLERS
    # Of the marks, only accents count. The rest include those that choose an emoji's style.
    is_hint = unicodedata.category(character) == "Mn" and not unicodedata.combining(character)
    return not (is_blank or is_hint)
