"""Every address that a program, its libraries and its children try to reach, as strace sees it."""

import fcntl
import ipaddress
import os
import re
import socket
import struct
import subprocess
from functools import cache

CALLS = "connect,sendto,sendmsg,sendmmsg"
DNS_PORT = 53
SIOCSIFFLAGS, IFF_UP = 0x8914, 1

_ADDRESS = re.compile(r'sin6?_port=htons\((\d+)\),.*?(?:inet_addr\(|AF_INET6, )"([^"]+)"')
# Daemons that would look a name up on a program's behalf.
_RESOLVER = re.compile(r'sun_path="([^"]*(?:systemd/resolve|avahi)[^"]*)"')
_OWN_NETWORK = ("unshare", "--map-root-user", "--net")


@cache
def has_own_network():
    """Whether a program can be given a network with nothing in it but its own loopback."""
    return subprocess.run([*_OWN_NETWORK, "true"], capture_output=True, check=False).returncode == 0


def raise_loopback():
    """In a new network it starts out down."""
    with socket.socket() as handle:
        fcntl.ioctl(handle, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))


def trace(command, log, env=os.environ, *, stub=False):
    """Run the command. With `stub`, strace fails each of the calls before the kernel sees it."""
    strace = ["strace", "-f", "-qq", "-e", "signal=none", "-e", f"trace={CALLS}", "-o", str(log)]
    strace += ["-e", f"inject={CALLS}:error=ENETUNREACH"] if stub else ["--seccomp-bpf"]
    prefix = _OWN_NETWORK if has_own_network() else ()
    done = subprocess.run(
        [*prefix, *strace, *command], env=env, capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return log.read_text().splitlines()


def addresses(lines):
    return {(host, int(port)) for line in lines for port, host in _ADDRESS.findall(line)}


def leaving(lines):
    """Attempts to go off the machine. A look-up is one, even if a local resolver takes it."""
    found = {f"look-up at {path}" for line in lines for path in _RESOLVER.findall(line)}
    for host, port in addresses(lines):
        if port == DNS_PORT:
            found.add(f"look-up at {host}")
        elif not ipaddress.ip_address(host.removeprefix("::ffff:")).is_loopback:
            found.add(f"{host} port {port}")
    return found
