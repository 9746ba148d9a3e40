"""Which screen follows which. A flow is a coroutine that awaits screens."""
