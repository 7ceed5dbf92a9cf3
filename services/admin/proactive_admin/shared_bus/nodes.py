"""The nodes of a shared bus: their addresses, and the folder that each one runs from."""

import ipaddress
import json
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Any

from proactive_admin.shared_bus import claims
from proactive_admin.shared_bus.certificates import LIFETIME, node_identity
from proactive_admin.shared_bus.register import Register
from proactive_runtime.bus.internals.block_order import order_blocks
from proactive_runtime.bus.nats_server import ensure_nats_server
from proactive_runtime.errors import ProactiveError
from proactive_runtime.home import Home, write_private
from proactive_runtime.process import presence
from proactive_runtime.process.lifetime import become

CLIENT_PORT = 4222
ROUTE_OFFSET = 2000
CONFIG_NAME = "nats.conf"
STORE_NAME = "data"

_LABEL = r"[A-Za-z0-9](?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?"
_NODE = re.compile(
    rf"(?:(?:tls|nats)://)?(?:\[(?P<six>[0-9A-Fa-f:.]+)\]|(?P<host>{_LABEL}(?:\.{_LABEL})*))"
    r"(?::(?P<port>[0-9]{1,5})(?::(?P<route>[0-9]{1,5}))?)?"
)


@dataclass(frozen=True)
class Node:
    host: str
    port: int
    route_port: int

    @classmethod
    def parse(cls, text: str) -> "Node":
        if found := _NODE.fullmatch(text.strip()):
            port = int(found["port"] or CLIENT_PORT)
            host = (found["six"] or found["host"]).lower()
            node = cls(host, port, int(found["route"] or port + ROUTE_OFFSET))
            ports_fit = all(0 < number < 2**16 for number in (node.port, node.route_port))
            if ports_fit and len(host) <= 253 and (node._address or not found["six"]):
                if node._address and node._address.is_unspecified:
                    raise ProactiveError(f"Others cannot dial {host}. Give the machine's name.")
                return node
        raise ProactiveError(
            f"{text!r} is not a node's address. Write HOST, HOST:PORT or HOST:PORT:ROUTE_PORT, "
            "such as bus1.example.org:4222, with ports from 1 to 65535."
        )

    @property
    def url(self) -> str:
        return f"tls://{self.at(self.port)}"

    def at(self, port: int) -> str:
        return f"[{self.host}]:{port}" if ":" in self.host else f"{self.host}:{port}"

    def listening(self, port: int) -> str:
        """A node with a loopback name stays off the network."""
        is_local = self.host == "localhost" or (self._address and self._address.is_loopback)
        return self.at(port) if is_local else f"0.0.0.0:{port}"

    @property
    def _address(self) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
        try:
            return ipaddress.ip_address(self.host)
        except ValueError:
            return None


def parse_nodes(texts: Sequence[str]) -> list[Node]:
    nodes = [Node.parse(part) for text in texts for part in text.split(",") if part.strip()]
    if len(nodes) not in (1, 3, 5):
        raise ProactiveError(
            f"Name 1, 3 or 5 nodes, not {len(nodes)}: a cluster works while most of its nodes do."
        )
    places = [node.at(port) for node in nodes for port in (node.port, node.route_port)]
    if twice := next((place for place in places if places.count(place) > 1), None):
        raise ProactiveError(f"{twice} would be used twice. Give each node its own host or ports.")
    return nodes


def write_node(folder: Path, node: Node, nodes: Sequence[Node], register: Register) -> None:
    """Its paths are relative, so that the folder can be copied or mounted anywhere."""
    write_certificates(folder, node, register)
    config = _config(folder.name, node, nodes, register)
    write_private(folder / CONFIG_NAME, json.dumps(config, indent=2) + "\n")


def write_certificates(
    folder: Path, node: Node, register: Register, lifetime: timedelta = LIFETIME
) -> None:
    """With a new key. Nothing else in the folder is touched."""
    identity = node_identity(register.authority, node.host, lifetime)
    folder.mkdir(mode=0o700, exist_ok=True)
    write_private(folder / "authority.pem", register.authority.certificate)
    write_private(folder / "node.pem", identity.certificate)
    write_private(folder / "node.key", identity.key)


def nodes_of(register: Register) -> dict[str, Node]:
    """By the name of each one's folder. Their route ports are not on record."""
    return {f"node-{at}": Node.parse(f"{url}:1") for at, url in enumerate(register.urls, 1)}


def run_node(folder: Path) -> int:
    """Become the server of a folder that `write_node` made."""
    if not (folder / CONFIG_NAME).is_file():
        raise ProactiveError(f"{folder} holds no {CONFIG_NAME}. Name a folder such as node-1.")
    program, store = ensure_nats_server().absolute(), Home.at(folder / STORE_NAME)
    if running := presence.present(store):  # whose files must not be renamed under it
        raise ProactiveError(f"This node is running already, as process {running[0]['pid']}.")
    presence.arrive(store, "node")
    presence.write()
    order_blocks(store.data, program)
    os.chdir(folder)
    return become([str(program), "-c", CONFIG_NAME])


def _config(name: str, node: Node, nodes: Sequence[Node], register: Register) -> dict[str, Any]:
    operator, system, replicas = register.operator, register.system, register.replicas
    tls = {"cert_file": "node.pem", "key_file": "node.key", "timeout": 10}
    config = {
        "server_name": name,
        "listen": node.listening(node.port),
        "tls": tls,
        "authorization": {"timeout": 10},
        "max_payload": claims.MAX_PAYLOAD,
        # Accounts have the limits. The server's own follows the free disk, so after a restart it
        # could fall below what it had promised them.
        "jetstream": {"store_dir": STORE_NAME, "max_file_store": 2**50},
        "operator": claims.operator_jwt(operator, system),
        "system_account": system.public,
        # Accounts arrive over the bus, so enrolling somebody touches no node's files.
        "resolver": {"type": "full", "dir": f"{STORE_NAME}/accounts", "interval": "30s"},
        "resolver_preload": {
            system.public: claims.system_jwt(operator, system),
            replicas.public: claims.replicas_jwt(operator, replicas),
        },
    }
    if len(nodes) > 1:
        config["cluster"] = {
            "name": "proactive",
            "listen": node.listening(node.route_port),
            "tls": {**tls, "ca_file": "authority.pem"},  # routes always verify both ends
            "routes": [f"nats://{peer.at(peer.route_port)}" for peer in nodes if peer != node],
            "no_advertise": True,
        }
    return config
