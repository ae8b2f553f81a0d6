"""Speech and sound, in and out. This package deals in text and samples, and knows no cards.

The game holds an `output.speaker.Speaker` and an `input.listener.Listener`, which answer with the
values in `reports`. Their libraries run in child processes, one for each `*_child` module.
"""
