"""The places where the player can be: the menu, a game, a room or the tutorial."""
