"""A TCP proxy on 127.0.0.1 that goes wrong on purpose.

    with FlakyProxy(rig.imaps_port) as proxy:    # connect to proxy.port
        proxy.fail("drop", after=3000)           # each connection, once the server has sent this
        proxy.fail("stall", on=b"250 2.0.0")     # or as it sends this (in the clear only)
        proxy.heal()

"drop" closes the connection, "stall" leaves it open and silent, "trickle" passes a byte at a time.
"""

import contextlib
import select
import socket
import threading

HOST = "127.0.0.1"
TICK = 0.01


class FlakyProxy:
    def __init__(self, target_port):
        self.from_client = bytearray()
        self.from_server = bytearray()
        self._target = (HOST, target_port)
        self._fault = None
        self._stopping = threading.Event()
        self._relays = []

    def __enter__(self):
        self._listener = socket.create_server((HOST, 0))
        self.port = self._listener.getsockname()[1]
        self._acceptor = threading.Thread(target=self._accept, daemon=True)
        self._acceptor.start()
        return self

    def __exit__(self, *exc_info):
        self._stopping.set()
        self._acceptor.join()
        for relay in self._relays:
            relay.join()
        self._listener.close()

    def fail(self, how, *, after=0, on=None):
        self._fault = (how, after, on)

    def heal(self):
        self._fault = None

    def _accept(self):
        while not self._stopping.is_set():
            if select.select([self._listener], [], [], TICK)[0]:
                client, _ = self._listener.accept()
                self._relays.append(
                    threading.Thread(target=self._serve, args=[client], daemon=True)
                )
                self._relays[-1].start()

    def _serve(self, client):
        with client, contextlib.suppress(OSError), socket.create_connection(self._target) as server:
            for end in (client, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._relay(client, server)

    def _relay(self, client, server):
        passed = 0
        while not self._stopping.is_set():
            for source in select.select([client, server], [], [], TICK)[0]:
                data = source.recv(65536)
                if not data:
                    return
                if source is client:
                    self.from_client += data
                    server.sendall(data)
                elif self._answer(client, data, passed):
                    passed += len(data)
                else:
                    return

    def _ignore(self, client):
        """Until the client gives up. Then the server is freed, as it allows few connections."""
        while not self._stopping.is_set():
            if select.select([client], [], [], TICK)[0] and not client.recv(65536):
                return

    def _answer(self, client, data, passed):
        """Returns whether the connection goes on."""
        how, after, on = self._fault or (None, passed + len(data), None)
        good = max(after - passed, 0) if on is None else len(data.partition(on)[0])
        self.from_server += data[:good]
        client.sendall(data[:good])
        if good >= len(data):
            return True
        if how == "stall":
            self._ignore(client)
        elif how == "trickle":
            for byte in data[good:]:
                if self._stopping.wait(TICK):
                    return False
                client.sendall(bytes([byte]))
        return how == "trickle"
