"""`lastcall serve`"""

import argparse
import re
from pathlib import Path

from engine.lobby.tables.time_control import PACES, TimeControl
from server.cli.deck_files import add_deck_options, load_decks
from server.limits import add_limit_options, limits_from


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
    parser.add_argument("--port", type=_port, default=2222, help="0 takes any free one (default: %(default)s)")
    parser.add_argument("--data-dir", type=Path, default=Path("data"), metavar="DIR", help="default: ./data")
    parser.add_argument("--keys-dir", type=Path, default=Path("keys"), metavar="DIR", help="default: ./keys")
    add_pace_option(parser)
    parser.add_argument("--public-host", type=_host_name, metavar="HOST", help="the name that invitations give")
    parser.add_argument("--public-port", type=_port, metavar="PORT", help="the port that invitations give")
    parser.add_argument("--metrics-port", type=_port, metavar="PORT", help="serve /metrics and /health here")
    parser.add_argument("--metrics-host", default="127.0.0.1", metavar="HOST", help="default: %(default)s")
    add_deck_options(parser)
    add_limit_options(parser)


def add_pace_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--pace", choices=PACES, default="normal", help="of bots and animations (default: %(default)s)")


def run(options: argparse.Namespace) -> int:
    # Imported here, so that `--help` does not wait for Textual and asyncssh.
    from server.app import ServerConfig
    from server.cli.server_process import serve
    from server.runtime import event_loop

    plan = ServerConfig(
        options.data_dir.expanduser(),
        options.keys_dir.expanduser(),
        options.host,
        options.port,
        options.public_host,
        options.public_port,
        options.metrics_host,
        options.metrics_port,
        TimeControl(pace=PACES[options.pace]),
        limits_from(options),
        load_decks(options),
    )
    return event_loop.run(serve(plan))


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 5 and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a port from 0 to 65535")
    return int(text)


def _host_name(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9:][A-Za-z0-9.:@_-]{0,252}", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a host name")
    return text
