"""Ways to reach EM's answer sooner. They call the steps of `em.py`, and change no model."""
