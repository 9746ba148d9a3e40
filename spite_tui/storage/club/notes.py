"""The keys of the notes that are a club's own."""

KEY = "club key"  # by which members' ssh knows the club
SECRET = "club secret"  # what the daily deals follow from
ADDRESS = "club address"
EDITION = "club roll"  # changes whenever someone is let in or shut out
