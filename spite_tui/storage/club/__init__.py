"""What a club's file holds beside the games: its members, their tables and the standings.

Any method here may raise StoreError.
"""
