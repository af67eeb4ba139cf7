"""From raw text to tagged lemmas, and from a lemma back into its sentence."""
