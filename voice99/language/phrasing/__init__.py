"""Everything that the game says, written for the ear.

A total is never followed directly by another number, since "20, 7" is heard as 27. A sentence
that only has slots to fill is a constant, for `str.format`.
"""
