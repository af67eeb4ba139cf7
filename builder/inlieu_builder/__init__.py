"""Compiles dictionaries into a bundle. It imports the runtime, never the reverse."""
