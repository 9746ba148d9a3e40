"""A club: one process and one file, whose members each have a profile and play one another.

The `Organiser` changes the file, whether or not the `Club` is open. The club gives each visitor a
`Membership`, and holds the `OpenTables` that they share. `Workers` think for all of them.
"""
