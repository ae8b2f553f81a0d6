"""An online room, as a value: `handle(room, happening, now, policy)` gives the next one."""
