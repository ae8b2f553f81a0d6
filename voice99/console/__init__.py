"""The terminal, as a full screen or as plain lines. Knows strings, not cards."""
