"""Everything that a reader sees or touches."""
