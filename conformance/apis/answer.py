"""Earlier import paths, kept for users' programs."""

from conformance.apis.common.response import DecodedResponse as Answer

__all__ = ["Answer"]
