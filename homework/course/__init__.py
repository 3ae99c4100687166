"""The plug-ins that `nbgrader_config.py` gives to nbgrader."""
