"""The bundle: its file format, its tables, and where it is found."""
