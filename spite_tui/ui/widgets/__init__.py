"""Widgets draw what they are shown and say what lies under the pointer. They hold no rule."""
