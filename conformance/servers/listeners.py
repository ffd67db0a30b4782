"""Finds the TCP ports on which other machines could reach a started server."""

import contextlib
import ipaddress
import struct
import sys
from collections.abc import Iterator
from pathlib import Path

from conformance.servers.process import output_of

Address = ipaddress.IPv4Address | ipaddress.IPv6Address
_LISTEN = "0A"


def exposed_address(process_group: int, port: int) -> str | None:
    """Gives an address beyond loopback on which the group or one of its descendants listens, if there is one."""
    listeners = _from_proc(process_group, port) if sys.platform == "linux" else _from_lsof(process_group)
    for address, number in listeners:
        if not _is_loopback(address):
            return f"[{address}]:{number}" if address.version == 6 else f"{address}:{number}"
    return None


def _is_loopback(address: Address) -> bool:
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def _from_proc(process_group: int, port: int) -> Iterator[tuple[Address, int]]:
    # Reading every process is the slow part, so it is left out where nothing at all listens widely.
    wide = [each for each in _tcp_listeners() if not _is_loopback(each[0])]
    owned = set(_open_files(process_group)) if wide else set()
    for address, number, inode in wide:
        # With `docker run -p`, a daemon outside the group holds the server's own port.
        if f"socket:[{inode}]" in owned or (number == port and address.is_unspecified):
            yield address, number


def _tcp_listeners() -> Iterator[tuple[Address, int, str]]:
    for table in Path("/proc/net").glob("tcp*"):
        for row in table.read_text().splitlines()[1:]:
            _, local, _, state, *rest = row.split()
            if state == _LISTEN:
                host, port = local.split(":")
                # The kernel prints each 32-bit word in the machine's own byte order.
                words = struct.unpack(f">{len(host) // 8}I", bytes.fromhex(host))
                yield ipaddress.ip_address(struct.pack(f"={len(words)}I", *words)), int(port, 16), rest[5]


def _open_files(process_group: int) -> Iterator[str]:
    children: dict[str, list[str]] = {}
    pending: list[str] = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError, ValueError):
            _, parent, group = stat.read_bytes().rpartition(b")")[2].decode().split()[:3]
            siblings = pending if int(group) == process_group else children.setdefault(parent, [])
            siblings.append(stat.parent.name)
    while pending:
        pending += children.pop(pid := pending.pop(), [])
        with contextlib.suppress(OSError):
            for descriptor in Path("/proc", pid, "fd").iterdir():
                with contextlib.suppress(OSError):
                    yield str(descriptor.readlink())


def _from_lsof(process_group: int) -> Iterator[tuple[Address, int]]:
    listing = output_of(["lsof", "-nP", "-w", "-a", f"-g{process_group}", "-iTCP", "-sTCP:LISTEN", "-Fn"])
    for line in (listing or "").split("\n"):
        if line.startswith("n"):
            host, _, port = line[1:].rpartition(":")
            yield ipaddress.ip_address("0.0.0.0" if host == "*" else host.strip("[]")), int(port)
