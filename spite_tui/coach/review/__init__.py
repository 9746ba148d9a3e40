"""A finished game judged: its mistakes, the chart and the rating."""
