"""A seat for someone who has only a browser. Its dialogue runs here, where the room is served.

- `site` answers HTTP with the page's files, and accepts each page's websocket.
- `seat` runs a page's dialogue, and joins it to a room as one more client of the protocol.
- `thinking` runs a seat's slow commands.
- `messages` is all that passes to and from the page.
- `page` is what the browser runs. It knows no rules and has no grammar.
"""
