"""The club on the full screen: the usual menus and tables, under a member's list of games."""
