"""`lastcall serve`"""

import re
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Annotated, Any

from cyclopts import App, Group, Parameter

from engine.lobby.tables.time_control import PACES, TimeControl
from server.cli.deck_files import BUILTIN_DECKS, DeckOptions
from server.cli.limit_options import DEFAULT_LIMITS, LimitOptions
from server.cli.parameters import Directory, Flag, Text, one_of, parsed_by
from server.cli.platform import require_unix


def _port(text: str) -> int:
    require_unix()
    if not (text.isascii() and text.isdigit() and len(text) <= 5 and int(text) <= 65535):
        raise ValueError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _host_name(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9:][A-Za-z0-9.:@_-]{0,252}", text):
        raise ValueError(f"{text!r} is not a host name")
    return text


def _networks(text: str) -> tuple[IPv4Network | IPv6Network, ...]:
    return tuple([ip_network(network.strip()) for network in text.split(",")])


_COMMON = Parameter(group=Group("What most rooms need", sort_key=0))
_NETWORKS = parsed_by(_networks, metavar="NETS", n_tokens=1, accepts_keys=False, show_default=False)
_PORT = parsed_by(_port, metavar="PORT")
_HOST_NAME = parsed_by(_host_name, metavar="HOST")
Pace = Annotated[str, one_of(PACES), Parameter(help="of bots and animations")]

app = App(name="serve", version_flags=(), group_parameters=Group("More", sort_key=1))


@app.default
def run(
    *,
    host: Annotated[Text, _COMMON, Parameter(metavar="HOST", help="the address to listen on; :: is all")] = "127.0.0.1",
    port: Annotated[int, _PORT, _COMMON, Parameter(help="0 takes any free one")] = 2222,
    public_host: Annotated[str | None, _HOST_NAME, _COMMON, Parameter(help="the name that invitations give")] = None,
    data_dir: Annotated[Directory, _COMMON, Parameter(help="where the database is kept")] = Path("data"),
    keys_dir: Annotated[Directory, _COMMON, Parameter(help="where the host's and admins' keys are")] = Path("keys"),
    pace: Pace = "normal",
    proxy_networks: Annotated[Any, _NETWORKS, Parameter(help="TCP proxies that send a PROXY header, by commas")] = (),
    public_port: Annotated[int | None, _PORT, Parameter(help="the port that invitations give")] = None,
    metrics_port: Annotated[int | None, _PORT, Parameter(help="serve /metrics and /health here")] = None,
    metrics_host: Annotated[Text, Parameter(metavar="HOST", help="the address for those two")] = "127.0.0.1",
    garbage_collector: Annotated[Flag, Parameter(help="run Python's collector, which can stall a full room")] = False,
    decks: DeckOptions = BUILTIN_DECKS,
    limits: LimitOptions = DEFAULT_LIMITS,
) -> int:
    require_unix()
    # Imported here, so that `--help` does not wait for Textual and asyncssh.
    from server.app import ServerConfig
    from server.cli.server_process import serve
    from server.runtime import event_loop

    config = ServerConfig(
        data_dir.expanduser(),
        keys_dir.expanduser(),
        host,
        port,
        public_host,
        public_port,
        metrics_host,
        metrics_port,
        TimeControl(pace=PACES[pace]),
        limits.limits(),
        decks.load(),
        proxy_networks=proxy_networks,
    )
    return event_loop.run(serve(config, garbage_collector=garbage_collector))
