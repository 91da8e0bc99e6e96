"""Tools for those who write exercises: verify, mutants, scaffolding, the kit and the demo."""
