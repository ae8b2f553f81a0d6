"""Speech and sound, in and out. Knows strings and samples, not cards."""
