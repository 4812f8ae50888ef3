"""The README's pictures: `make pictures`. Each is what a real SSH client was sent, drawn in DejaVu Sans Mono."""

import asyncio
import secrets
import sys
import tempfile
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFont

from engine import chance, stand
from engine.lobby.tables.time_control import TimeControl
from engine.stand.coach import suggest
from server.app import Server, ServerConfig
from tests.support.clocks import ManualClock
from tests.support.scenarios import session_of
from tests.support.ssh_client import new_key, open_terminal, until

WIDE, TALL, MARGIN = 12, 24, 14
NIGHT = "#0f1518"
# A font's blocks and lines leave gaps between cells, so these are drawn as shapes: left, top, right and bottom.
BLOCKS = {"█": (0, 0, 1, 1), "▀": (0, 0, 1, 0.5), "▄": (0, 0.5, 1, 1), "▌": (0, 0, 0.5, 1), "▐": (0.5, 0, 1, 1)}


def draw(screen, path):
    try:
        fonts = [ImageFont.truetype(f"DejaVuSansMono{weight}.ttf", 20) for weight in ("", "-Bold")]
    except OSError:
        sys.exit("The pictures need DejaVu Sans Mono (Debian: fonts-dejavu-core).")
    image = Image.new("RGB", (screen.columns * WIDE + 2 * MARGIN, screen.lines * TALL + 2 * MARGIN), NIGHT)
    canvas = ImageDraw.Draw(image)
    cells = [
        (MARGIN + x * WIDE, MARGIN + y * TALL, screen.buffer[y][x])
        for y in range(screen.lines)
        for x in range(screen.columns)
    ]
    for x, y, cell in cells:
        canvas.rectangle((x, y, x + WIDE - 1, y + TALL - 1), f"#{cell.bg}")
    for x, y, cell in cells:
        if block := BLOCKS.get(cell.data):
            left, top, right, bottom = block
            canvas.rectangle(
                (x + left * WIDE, y + top * TALL, x + right * WIDE - 1, y + bottom * TALL - 1), f"#{cell.fg}"
            )
        else:
            canvas.text((x, y), cell.data, f"#{cell.fg}", fonts[cell.bold])
    image.quantize(128, dither=Image.Dither.NONE).save(path, optimize=True)


class Studio:
    def __init__(self, server, clock, folder):
        self._server, self._clock, self._folder = server, clock, folder

    async def arrive(self, name, command, size=(80, 24)):
        terminal = await open_terminal(self._server.port, command, new_key(), name, "xterm-direct", size)
        await until(lambda: terminal.raw)
        return terminal

    async def play_until(self, name, wanted):
        """The normal bot makes this person's moves, up to the moment that is wanted."""
        person, rng = self._server.lobby.people.named(name), Random(1)
        await self._server.store.flush()
        move_queue = person.session.table.live_match.move_queue
        while not wanted(match := move_queue.match):
            assert match.result is None, "the game ended before the moment came"
            if prompt := match.prompt(0):
                session_of(self._server, name).act(
                    prompt.id, match.game.choose("normal", match.view(0), match.legal_actions(0), rng)
                )
            else:
                self._clock.fire_next()
            await self._server.store.flush()

    async def shoot(self, terminal, name):
        """Once any animation is over and the frames have stopped."""
        for key in ("\x0c", "~"):  # A repaint, and then a key that only puts a greeting away.
            self._clock.time += 30
            terminal.send(key)
            sent = None
            while sent != len(terminal.raw):
                sent = len(terminal.raw)
                await asyncio.sleep(0.3)
        draw(terminal.screen, self._folder / f"{name}.png")


def mid_throw(match):
    view = match.view(0)
    return view.card_number > 2 and isinstance(view.phase, chance.Rolling) and view.throw and match.prompt(0)


def under_attack(match):
    view = match.view(0)
    is_aimed_at = isinstance(view.phase, stand.CardWindow) and any(die.target == 0 for die in view.dice)
    has_answer = (
        is_aimed_at and match.prompt(0) and (coach := suggest(view)) and isinstance(coach.action, stand.CardPlay)
    )
    return has_answer and len(set(view.hand)) >= 2


async def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    rng, clock = Random(4), ManualClock()
    secrets.choice, secrets.token_bytes = rng.choice, rng.randbytes  # The same games each time.
    with tempfile.TemporaryDirectory() as data:
        config = ServerConfig(
            Path(data), Path(data), public_host="play.example.org", public_port=22, time_control=TimeControl(pace=0)
        )
        server = Server(config, clock)
        server.lobby.context.rng.seed(4)
        await server.open()
        studio = Studio(server, clock, folder)
        try:
            ada = await studio.arrive("ada", "play chance", (120, 40))
            await studio.play_until("ada", mid_throw)
            await studio.shoot(ada, "last-chance")
            for name, size, picture in (("mo", (45, 38), "phone"), ("lin", (120, 40), "last-stand")):
                terminal = await studio.arrive(name, "play stand", size)
                await studio.play_until(name, under_attack)
                await studio.shoot(terminal, picture)
            kim = await studio.arrive("kim", None)
            await kim.press_and_see("\r", "lobby")
            await studio.shoot(kim, "lobby")
        finally:
            await server.close()


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
