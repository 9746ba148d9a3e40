"""The browser transport: a page with a terminal in it, and the websocket behind that."""
