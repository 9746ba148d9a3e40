"""Cards and big letters on a grid of cells, and the widget that shows one."""
