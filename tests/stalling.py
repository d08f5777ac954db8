"""Clients that begin a request to a server on loopback, and then keep it waiting."""

import resource
import socket
from contextlib import ExitStack, contextmanager


def headers_of_a_post(path, length, cookies=""):
    lines = [
        f"POST {path} HTTP/1.1",
        "Host: 127.0.0.1",
        f"Cookie: csrftoken={'b' * 32}; {cookies}",
        "Content-Type: application/x-www-form-urlencoded",
        f"Content-Length: {length}",
    ]
    return "\r\n".join([*lines, "", ""]).encode()


HALF_AN_UPLOAD = headers_of_a_post("/accounts/login/", 1000) + b"username=gm"


@contextmanager
def stalled(server, count, sent=HALF_AN_UPLOAD):
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2 * count), hard))
    with ExitStack() as stack:
        clients = [stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 60)) for _ in range(count)]
        for client in clients:
            client.sendall(sent)
        yield clients
