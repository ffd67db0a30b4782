"""Earlier import paths, kept for users' programs."""

from conformance.protocol.response import DecodedResponse as Answer

__all__ = ["Answer"]
