"""Ninety-Nine, played by ear."""

__version__ = "0.2.0"
