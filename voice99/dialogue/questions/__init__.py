"""The questions that the game asks. Each handles its own answers, and leaves other commands."""
