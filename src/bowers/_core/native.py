"""What lets one source run both compiled by mypyc and as plain Python."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mypy_extensions import i64, mypyc_attr
else:
    # Only the compiler acts on these, so mypy_extensions is not needed at run time.
    i64 = int

    def mypyc_attr(**_options):
        return lambda cls: cls


__all__ = ["i64", "mypyc_attr"]
