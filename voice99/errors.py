"""The one exception that is meant for the player's ears."""


class UserError(Exception):
    """Something the player can put right. Its text is one line: the cause and the way out."""
