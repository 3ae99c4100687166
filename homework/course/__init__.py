"""The plug-ins that `nbgrader_config.py` gives to nbgrader, and the `import_class` command."""
