"""Computer players. They are handed views, so they cannot see a hidden card.

`position`, `route`, `search`, `thumb`, `features` and `judgement` keep to the Python that numba
compiles (integers, tuples, lists), so training runs the very code that plays.
"""
