"""The gradebook: what was handed in, what it scored, and what staff decided."""

DEFAULT_GRADEBOOK = "gradebook.sqlite"
