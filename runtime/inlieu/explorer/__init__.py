"""The local web page and its JSON API: the `serve` extra."""
