"""Counts in, distributions out. Nothing here knows about sound or pictures."""
