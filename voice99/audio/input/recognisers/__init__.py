"""Old names, until `cli/launch.py` has switched."""
