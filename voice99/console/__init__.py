"""The keyboard and the screen. This package deals in strings, and knows no rules of the game.

There are three consoles: `full` draws the table, `plain` only appends lines, and `scripted` reads
from a pipe. Each is given lines to write, and answers with `reports`. The first two are kinds of
`terminal.TerminalConsole`, and are also given a `board.Board`.
"""
