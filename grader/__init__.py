"""The gradebox engine."""

__version__ = "0.1.0"
