"""The rules, a position and a whole game in integers, for the search and for training alike.

Property tests hold all of it to the reducer, under every rule and at every seat count.
"""
