"""Which of a client's keys can log in, and what to tell someone whose key cannot."""

SIGNATURES = (
    "ssh-ed25519",
    "sk-ssh-ed25519@openssh.com",
    "ecdsa-sha2-nistp256",
    "ecdsa-sha2-nistp384",
    "ecdsa-sha2-nistp521",
    "sk-ecdsa-sha2-nistp256@openssh.com",
    "rsa-sha2-512",
    "rsa-sha2-256",
)

# Each follows "You are a guest: " on one row of 80 columns, and has no comma, which would end a login method's name.
SHA_1 = "your RSA key signed with SHA-1 and not SHA-2"
CERTIFICATE = "a certificate came without its plain key"
RSA_SIZE = "your RSA key is too short or too long"
UNKNOWN_KIND = "your key is damaged or is DSA or of another kind"
WRONG_SIGNATURE = "your key's signature was wrong"

_NEW_KEY = "ssh-keygen -t ed25519 makes a key that works"
_REMEDIES = {
    SHA_1: f"Allow rsa-sha2-256 in your client. Or {_NEW_KEY}",
    CERTIFICATE: "Offer the key itself too: ssh -i KEYFILE",
    WRONG_SIGNATURE: "Check that its .pub file belongs to it",
}

NO_KEY = "Log in with an SSH key (ssh-keygen makes one). A guest needs keyboard-interactive: turn BatchMode off"


def explain(problem: str) -> str:
    return f"Your key was not used: {problem}. {_REMEDIES.get(problem, _NEW_KEY)}"
