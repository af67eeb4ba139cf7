"""Predominant senses from untagged text (McCarthy et al. 2004): the `corpus` extra."""
