"""Someone who came in with another key than they meant to is told which, and what to do."""

import re

import pytest

from server.ssh import client_keys
from server.ssh.asyncssh_patches import asyncssh
from tests.support.ssh_client import new_key, open_terminal, run_command

CHOOSING = "IdentitiesOnly=yes"


@pytest.mark.parametrize("plain", [False, True])
async def test_a_name_that_another_key_has(server, plain):
    first, second = new_key(), new_key()
    owner = await open_terminal(server.port, key=first)
    await owner.sees("Your name")
    await owner.press_and_see("\r", "Play Last Chance")

    other = await open_terminal(server.port, "plain" if plain else None, key=second, size=(100, 30))
    await other.sees(CHOOSING)
    assert second.get_fingerprint() in other.text
    await other.press_and_see("ada\r", "link CODE")
    assert second.get_fingerprint() in other.text and f"ssh -o {CHOOSING} -i KEYFILE -t " in other.text
    await other.press_and_see("ada2\r", "Play Last Chance")


async def test_a_refused_admin(server):
    key = new_key()
    refusal = (await run_command(server.port, "admin who", key)).stderr
    assert key.get_fingerprint() in refusal and CHOOSING in refusal and "link" in refusal


async def test_a_guest_whose_key_could_not_be_used(server):
    key = new_key()
    certificate_alone = asyncssh.load_keypairs([(key, key.generate_user_certificate(key, "ada"))])[0]
    login = {
        "client_keys": [certificate_alone],
        "password": "",
        "known_hosts": None,
        "agent_path": None,
        "config": None,
    }
    async with asyncssh.connect("127.0.0.1", server.port, username="ada", **login) as guest:
        assert f"You are a guest: {client_keys.CERTIFICATE}" in (await guest.run("plain", input="quit\n")).stdout
        for command in ("history", "link ABCD", "admin who"):
            assert client_keys.CERTIFICATE in (await guest.run(command)).stderr


async def test_the_link_page_and_a_link_made_with_the_same_key_again(server):
    key = new_key()
    page = await open_terminal(server.port, key=key, size=(100, 30))
    await page.sees("Your name")
    await page.press_and_see("\r", "Play Last Chance")
    await page.press_and_see("o", "Link another key")
    row = next(n for n, line in enumerate(page.text.splitlines(), 1) if "Link another key" in line)
    await page.press_and_see(f"\x1b[<0;50;{row}M\x1b[<0;50;{row}m", CHOOSING)
    assert key.get_fingerprint() in page.text
    refusal = (await run_command(server.port, re.search(r"link [\w-]+", page.text)[0], key)).stderr
    assert key.get_fingerprint() in refusal and CHOOSING in refusal
