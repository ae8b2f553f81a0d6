"""One player's settings, name, statistics, progress and learned voice, as plain values.

`store` keeps them on disk.
"""
