"""List the ways in which the public interface breaks that of some git references."""

import sys

import griffe


def is_moved_base(breakage):
    """Tell whether a base class that griffe misses has only moved to another private module."""
    if breakage.kind is not griffe.BreakageKind.CLASS_REMOVED_BASE:
        return False
    return set(map(str, breakage.old_value)) <= set(map(str, breakage.obj.bases))


def breakages(reference):
    """Return what the working tree breaks of one reference's interface."""
    options = {"search_paths": ["src"], "resolve_aliases": True}
    old, new = griffe.load_git("bowers", ref=reference, **options), griffe.load("bowers", **options)
    return [each for each in griffe.find_breaking_changes(old, new) if not is_moved_base(each)]


if __name__ == "__main__":
    found = [f"{ref}: {each.explain()}" for ref in sys.argv[1:] for each in breakages(ref)]
    sys.exit("\n".join(found) or None)
