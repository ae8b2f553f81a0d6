"""A seat for someone who has only a browser. Its dialogue runs here, where the room is served.

- `site` answers HTTP with the page's files, and accepts each page's websocket.
- `seat` joins a page to a room, as one more client of the protocol.
- `conversation` is the part of a seat that does no I/O, and `thinking` runs its slow commands.
- `messages` is all that passes to and from the page, and `views` fills them.
- `page` is what the browser runs. It knows no rules and has no grammar.
"""
