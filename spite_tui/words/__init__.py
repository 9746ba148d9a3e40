"""The game in players' words, for the table, the coach and the command line alike."""
