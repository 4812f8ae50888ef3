#!/usr/bin/env python3
"""A Last Call bot that needs only Python and ssh. docs/bot-protocol.md describes the lines.

Its arguments are those of ssh:  python3 bot.py -p 2222 localhost bot play chance --against easy,easy
"""

import json
import os
import subprocess
import sys
from contextlib import suppress


def choose(game, view, legal, default):
    """Your strategy goes here. `default` is always legal, and is what the clock would play."""
    if game == "chance":
        has_a_card = view["players"][view["seat"]]["cards"]
        bids = [action for action in legal if action["type"] == "bid" and action["amount"] <= 1500]
        return bids[0] if bids and not has_a_card else default
    attacks = [action for action in legal if action["type"] in ("add_one_die", "add_two_dice", "extra_turn")]
    return attacks[0] if attacks else default


def send(ssh, line):
    with suppress(OSError):  # The game may end while an answer is on its way.
        os.write(ssh.stdin.fileno(), line.encode() + b"\n")


def play(ssh):
    for line in ssh.stdout:
        message = json.loads(line)
        kind = message["type"]
        if kind == "hello":
            game = message["game"]
            print(f"Playing {game} as {message['name']} at table {message['table']}", flush=True)
        elif kind == "update":
            names = [player["name"] for player in message["players"]]
            if message["stand_in"]:  # We were too slow too often. An empty line takes the seat back.
                send(ssh, "")
        elif kind == "prompt":
            action = choose(game, message["view"], message["legal"], message["default"])
            send(ssh, json.dumps({"v": 1, "prompt": message["prompt"], "action": action}))
        elif kind == "over":
            winners = " and ".join(names[seat] for seat in message["result"]["winners"]) or "nobody"
            print(f"Game over, won by {winners}. {message['result']['reason']}")
            print(f"Match id: {message['match']}")  # ssh HOST record ID fetches its record.
        elif kind in ("error", "notice", "bye"):
            print(f"{kind}: {message['message']}", file=sys.stderr)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with subprocess.Popen(["ssh", "-T", *sys.argv[1:]], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as ssh:
        play(ssh)
    sys.exit(ssh.returncode)
