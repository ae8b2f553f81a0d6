"""Goes when its last importer has moved."""

from voice99.store.record import game_lines as game_lines
