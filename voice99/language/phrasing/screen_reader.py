"""What is written on a terminal that is kept still for a screen reader."""

STILL = "Speech only. Control L shows the text."
