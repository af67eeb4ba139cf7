"""The published experiments, run again. Each module is one `make` target."""
