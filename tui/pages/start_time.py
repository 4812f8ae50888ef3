"""A tournament's start time, as it is typed and as it is shown."""

import re
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta
from math import ceil

from engine.game import Refused
from engine.lobby.sanitize import quoted

START_TIME_FORMS = "30m, 2h, 19:30 (UTC), 19:30+01:00 or 2027-03-01T19:30-05:00"
_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 24 * 3600}


def read_start_time(typed: str, now: float) -> int:
    """Seconds since 1970. A time of day means the next one to come, and one with no offset is in UTC."""
    text = typed.strip().upper()
    if delay := re.fullmatch(r"\+?([0-9]{1,7}) ?([SMHD])", text):
        return ceil(now) + int(delay[1]) * _UNITS[delay[2].lower()]
    with suppress(ValueError, OverflowError):
        if re.match(r"[0-9]{1,2}:", text):
            of_day = time.fromisoformat(f"0{text}" if text[1] == ":" else text)
            today = datetime.fromtimestamp(now, of_day.tzinfo or UTC)
            moment = datetime.combine(today, of_day, today.tzinfo)
            return int((moment if moment > today else moment + timedelta(days=1)).timestamp())
        if ":" in text:
            moment = datetime.fromisoformat(text)
            return int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
    raise Refused(f"{quoted(typed)} is not a time. Try {START_TIME_FORMS}.")


def in_utc(moment: int) -> str:
    return f"{datetime.fromtimestamp(moment, UTC):%d %b %H:%M} UTC".lstrip("0")
