"""Undoes a Content-Encoding. httpx can do so too, but with no bound on the size, and only for a response."""

import zlib

_ZLIB_ENCODINGS = ("gzip", "x-gzip", "deflate")


class NotInflatable(ValueError):
    """The body does not match its Content-Encoding, or that is one which we cannot read."""


def is_compressed(content_encoding: str) -> bool:
    return content_encoding.strip().lower() not in ("", "identity")


class Inflater:
    """Inflates a body as its pieces arrive. One in another encoding than gzip or deflate passes as it is."""

    def __init__(self, content_encoding: str) -> None:
        self._encoding = content_encoding.strip().lower()
        self._member: zlib._Decompress | None = None

    def feed(self, data: bytes, limit: int) -> bytes:
        """Gives at most one byte more than `limit`."""
        if self._encoding not in _ZLIB_ENCODINGS:
            return data
        inflated = bytearray()
        while data and len(inflated) <= limit:
            # A gzip body may be several members in a row.
            if self._member is None or self._member.eof:
                if self._member and data[0] != 0x1F:
                    break
                # Some servers leave out zlib's header, and clients accept that.
                is_raw = self._encoding == "deflate" and data[0] != 0x1F and data[0] & 0x0F != 8
                self._member = zlib.decompressobj(-zlib.MAX_WBITS if is_raw else zlib.MAX_WBITS | 32)
            try:
                inflated += self._member.decompress(data, limit + 1 - len(inflated))
            except zlib.error as error:
                raise NotInflatable(str(error)) from None
            data = self._member.unused_data
        return bytes(inflated)


def inflate(data: bytes, content_encoding: str, limit: int) -> bytes:
    """Inflates a whole body, which may also be in Zstandard, as Codex sends it. Gives at most `limit` + 1 bytes."""
    encoding = content_encoding.strip().lower()
    if encoding == "zstd":
        import zstandard  # Few bodies need it.

        try:
            return zstandard.ZstdDecompressor().stream_reader(data, read_across_frames=True).read(limit + 1)
        except zstandard.ZstdError as error:
            raise NotInflatable(str(error)) from None
    if is_compressed(encoding) and encoding not in _ZLIB_ENCODINGS:
        raise NotInflatable("only gzip, deflate and zstd can be read")
    return Inflater(encoding).feed(data, limit)
