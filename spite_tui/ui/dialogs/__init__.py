"""What every dialog is made of.

Text goes to widgets as `Content`, never as `str`, which Textual would read as markup.
"""
