"""Decides what the game does about each word, key and update. It has no I/O and no clock.

`input` turns keys and speech into a command. Its router offers that to the open question
(`questions`), and then to the place where the player is (`scenes`). The scenes with a game in them
share `playing`. All of them speak, ask and wait through the `stage`, which collects `effects` for
the session to carry out. Their sentences come from `language.phrasing`.
"""
