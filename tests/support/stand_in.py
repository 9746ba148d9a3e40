"""A notification service on 127.0.0.1, for Apprise's `json://`."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.received.append((self.path.strip("/"), body["message"]))
        if self.path == "/hangs":
            self.server.closing.wait()
            return
        self.send_response(503 if self.path == "/fails" else 200)
        self.end_headers()

    def log_message(self, *_):
        pass


class StandIn(ThreadingHTTPServer):
    """The topic `fails` answers with an error, and `hangs` never answers."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.received = []
        self.closing = Event()

    def url(self, topic):
        return f"json://club:sesame@127.0.0.1:{self.server_port}/{topic}?rto=600"

    def messages(self, topic):
        return [text for to, text in self.received if to == topic]


@contextmanager
def stand_in():
    with StandIn() as service:
        Thread(target=service.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield service
        finally:
            service.closing.set()
            service.shutdown()
