"""Saving, loading and stepping through whole games."""
