"""Arbitrary input for property tests, weighted towards what a parser or a screen would react to."""

from hypothesis import strategies as st

from server.handlers.commands import USAGE

_OPENINGS = [b"\x1b" + rest for rest in (b"", b"[", b"O", b"[<", b"[M", b"]", b"P", b"[200~", b"[201~", b"\\")]
_ENDINGS = [b";", b"0", b"48", b"99999999", b"~", b"u", b"t", b"M", b"\x07", b"\r", b"\n", b"\xc3", b"\xf0\x9f"]
_KEYS = [*(bytes([key]) for key in b"\r\t\x7f ?+-19abcdhijlmnopqrstvwxy"), *(b"\x1b[%c" % key for key in b"ABCDFHZ")]
_KEYS += [b"\x1b[5~", b"\x1b[6~", b"\x1b\x1b[I"]

fragments = st.one_of(
    st.binary(max_size=6),
    st.sampled_from([*_OPENINGS, *_ENDINGS]),
    st.text(max_size=3).map(str.encode),
)
reads = st.lists(st.lists(fragments, min_size=1, max_size=12).map(b"".join) | st.binary(max_size=300), max_size=12)
keys = st.sampled_from(_KEYS) | st.builds(
    lambda *report: b"\x1b[<%d;%d;%dM" % report, st.sampled_from([0, 0, 64, 65]), st.integers(0, 90), st.integers(0, 30)
)

_WORDS = ["chance", "stand", "--json", "--name", "--against", "easy", "K7PM", "1d", "forever", "::/0", "192.0.2.1"]
_WORDS += ["ban", "unban", "mute", "kick", "close", "announce", "who", "'", "$(x)", "\x1b[2J", "\x00", "ß", "²"]
_word = st.sampled_from([*USAGE, *_WORDS]) | st.text(max_size=8)
commands = st.one_of(
    st.binary(max_size=40).map(lambda sent: sent.decode(errors="replace")),
    st.builds(lambda verb, rest: " ".join([verb, *rest]), st.sampled_from(list(USAGE)), st.lists(_word, max_size=4)),
    st.builds(lambda rest: " ".join(["admin", *rest]), st.lists(st.sampled_from(_WORDS) | _word, max_size=4)),
)
