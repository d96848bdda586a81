"""The annotation for an argument that a compiled function checks for itself.

``Given[State]`` is ``State`` to everything but the compiler. The build hides this module from
it, so it takes any value, and both builds refuse a wrong one in the same words.
"""

from typing import TYPE_CHECKING, Annotated, TypeAlias, TypeVar

if TYPE_CHECKING:
    _T = TypeVar("_T")
    Given: TypeAlias = Annotated[_T, "checked by the function"]
else:

    class Given:
        """Gives back the type in its brackets."""

        def __class_getitem__(cls, kind):
            return kind
