"""What to tell someone who may have come in with another SSH key than they meant to."""

from tui.connection import ConnectionInfo
from tui.presenter import Topic

NAME_TAKEN = "If that name is yours"


def key_used(connection: ConnectionInfo) -> str:
    if connection.key:
        return f"You came in with the key {connection.key}"
    return f"You came in as a guest: {connection.key_problem or 'your client offered no key'}."


def choosing_a_key(ssh: str, command: str = "") -> tuple[str, str]:
    """A reason, and the line that `ssh` becomes."""
    line = f"ssh -o IdentitiesOnly=yes -i KEYFILE {ssh.removeprefix('ssh ')} {command}".rstrip()
    return "An agent's keys are tried first, even before -i. This uses only the key that you name:", line


def linking_a_key(ssh: str) -> tuple[str, str]:
    return (
        "To make two keys one account, get a code there from Settings, Link another key. Then, with the other key:",
        f"{without_terminal(ssh)} link CODE",
    )


def without_terminal(ssh: str) -> str:
    return ssh.replace(" -t", "")


def name_taken_topic(connection: ConnectionInfo, ssh: str) -> Topic:
    return Topic(NAME_TAKEN, (key_used(connection), *choosing_a_key(ssh), *linking_a_key(ssh)))
