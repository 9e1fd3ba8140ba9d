"""Deciding from a request's headers whether to take its body, which waitress stores before the app sees it."""

from collections.abc import Callable, Mapping

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser

REFUSED = "X_PIXELTOOLS_REFUSED"
"""The header that tells the app that a body was not taken."""


def guarded_channel(admits: Callable[[Mapping[str, str], int], bool]) -> type[HTTPChannel]:
    """Make a connection class that passes on a request without its body, unless `admits` its headers and length."""

    class GuardedParser(HTTPRequestParser):
        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            # A chunked body has no length to check, and browsers send none here.
            if self.body_rcv is not None and (self.chunked or not admits(self.headers, self.content_length)):
                self.body_rcv, self.chunked, self.content_length = None, False, 0
                self.headers = {**self.headers, REFUSED: "1", "CONTENT_LENGTH": "0", "CONNECTION": "close"}

    class GuardedChannel(HTTPChannel):
        parser_class = GuardedParser

    return GuardedChannel
