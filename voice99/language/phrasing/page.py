"""What a browser is told about its seat and its connection.

What it says while it can reach nobody is in the page's own scripts.
"""

ROOM_IS_NOT_HERE = "That room is no longer here. If its game goes on, ask for a new link."
OTHER_WINDOW = 'Your seat is now in another window. To play here, choose "Join the room".'
NO_PARCEL = "That link has been used, or is too old. Give your name to join."
NOT_ANSWERED = "What you last typed got no answer, so it is still in its field."
KEPT = "It is still in its field."
RELOAD = "This page is from another version of voice99, so you have to reload it."
