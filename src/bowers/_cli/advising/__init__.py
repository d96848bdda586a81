"""The parts of ``bowers advise``."""
