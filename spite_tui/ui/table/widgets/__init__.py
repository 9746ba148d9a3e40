"""Widgets draw the value that they are given, and post what the pointer does. They hold no rule."""
