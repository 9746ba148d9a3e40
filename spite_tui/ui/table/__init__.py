"""The table: its screen, widgets, layout, motion and selection."""
