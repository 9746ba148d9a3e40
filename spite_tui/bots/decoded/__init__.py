"""The search's positions and plans in plain ranks and tuples, for the coach.

A rank is as `Rules.rank_of` gives it, so a wild card has `Rules.wild_rank`.
"""
