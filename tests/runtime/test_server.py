"""Requests that go wrong get a status, and leave nothing in the server's log."""

import json
import re
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

GOOD = {"text": "a bank", "target": "bank"}


def test_huge_numbers_a_clash_and_a_client_that_hangs_up(tiny_path):
    command = [sys.executable, "-m", "inlieu", "serve", "--port", "0", "--bundle", tiny_path]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:

        def ask(query, request):
            with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
                connection.request("POST", f"/api/suggest?{query}", json.dumps(request))
                response = connection.getresponse()
                return response.status, json.load(response).get("error")

        try:
            port = int(re.search(r"127\.0\.0\.1:(\d+)", server.stderr.readline())[1])
            with socket.create_connection(("127.0.0.1", port)) as client:
                head = (
                    b"POST /api/suggest HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n"
                )
                client.sendall(head + b'{"text"')
                assert ask("", GOOD) == (200, None)
            for query, request, cause in [
                ("", GOOD | {"nth": 10**30}, "at most"),
                (f"k={10**30}", GOOD, "at most"),
                ("", GOOD | {"error": "mine"}, '"error" of its own'),
            ]:
                status, error = ask(query, request)
                assert (status, cause in error) == (400, True)
        finally:
            server.terminate()
        assert server.stderr.read() == ""
