"""Chapter 13: a panel in which to record, mark, separate and compare your own sounds."""
