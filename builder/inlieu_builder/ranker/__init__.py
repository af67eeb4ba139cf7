"""All of the ranker that does not depend on context: vectors, tables of fit, scored candidates."""
