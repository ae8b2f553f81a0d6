"""What runs in the speaker's child processes. The game's own process never imports these."""
