"""Showing a table, as text and as SVG."""
