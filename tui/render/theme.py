"""The one theme: gold and ivory on near black.

Good news is blue-green and bad news is orange-red, which colour-blind eyes tell apart, and no meaning
rests on colour alone. With 256 colours or more the room brings its own background. With 16 or none it keeps
the terminal's, and uses only what reads on both light and dark.
"""

from dataclasses import dataclass

BACKGROUND = "#0f1518"
_RAISED = "#232d32"
_IVORY = "#f2ecdc"
_BRASS = "#e9b949"
_TEAL = "#56c7c0"
_EMBER = "#ff8657"


@dataclass(frozen=True, slots=True, eq=False)
class TextStyle:
    """How text looks at each colour depth. Told apart by identity, so make each one once, as a constant."""

    colour: str
    on: str = BACKGROUND
    bold: bool = False
    basic: str = ""
    """The SGR parameters for 16 colours."""
    mono: str = ""
    """The SGR parameters for no colour."""
    effects: str = ""
    """Further SGR parameters for 256 colours or more, such as underlining."""


TEXT = TextStyle("#d5d9d4")
STRONG = TextStyle(_IVORY, bold=True, basic="1", mono="1")
MUTED = TextStyle("#93a1a5")
FAINT = TextStyle("#66767c", basic="2", mono="2")
RULE = TextStyle("#3d4d54", basic="2", mono="2")
GOLD = TextStyle(_BRASS, basic="1", mono="1")
TITLE = TextStyle(_BRASS, bold=True, basic="1", mono="1")
GOOD = TextStyle(_TEAL, basic="36")
GREAT = TextStyle(_TEAL, bold=True, basic="1;36", mono="1")
BAD = TextStyle(_EMBER, basic="31")
DANGER = TextStyle(_EMBER, bold=True, basic="1;31", mono="1")
SPEECH = TextStyle("#c5a9f5", basic="35")

BAR = TextStyle("#aab6b9", _RAISED, basic="7", mono="7")
BAR_TITLE = TextStyle(_BRASS, _RAISED, bold=True, basic="1;7", mono="1;7")
BAR_STRONG = TextStyle(_IVORY, _RAISED, basic="7", mono="7")
BUTTON = TextStyle(_IVORY, _RAISED)
BUTTON_KEY = TextStyle(_BRASS, _RAISED, bold=True, basic="1;4", mono="1;4")
FOCUS = TextStyle("#17130a", _BRASS, bold=True, basic="1;7", mono="1;7")
CARET = TextStyle(_BRASS, _RAISED, basic="4;7", mono="4;7", effects="4")
"""Only underlined, since the terminal draws its own cursor there. Its bar is in reverse already with few colours."""
ON_GOOD = TextStyle("#08201f", _TEAL, bold=True, basic="30;46", mono="7")

DIE = TextStyle("#1b1b1b", _IVORY, basic="7", mono="7")
DIE_EDGE = TextStyle(_IVORY)
