"""Counts in, distributions out. Begin with `em.py`, and then `plca.py`. `fast/` can be skipped."""
