"""Sounds in, sounds or scores out."""
