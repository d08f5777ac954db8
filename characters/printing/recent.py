"""The PDFs made most lately, by a hash of their HTML: never stale, and found only by who can make that HTML."""

import threading
from collections import OrderedDict


class Recent:
    def __init__(self, most_bytes: int) -> None:
        self.most_bytes = most_bytes
        self._pdfs: OrderedDict[bytes, bytes] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: bytes) -> bytes | None:
        with self._lock:
            if key in self._pdfs:
                self._pdfs.move_to_end(key)
            return self._pdfs.get(key)

    def keep(self, key: bytes, pdf: bytes) -> None:
        with self._lock:
            self._pdfs[key] = pdf
            while sum(map(len, self._pdfs.values())) > self.most_bytes:
                self._pdfs.popitem(last=False)
