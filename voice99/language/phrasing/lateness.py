"""Why nothing came of a request that was begun before something changed."""

GAME_BEGAN = "The game began before you finished, so nothing was done."
GAME_ENDED = "The game ended before you finished, so nothing was done."
QUESTION_CLOSED = "That question has closed, so nothing was played."
NOT_PLAYED = "Something changed before you finished, so nothing was played."
NOT_DONE = "The screen changed before you finished, so nothing was done."
