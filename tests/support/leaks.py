"""Finds objects that only the garbage collector could free. `serve` runs with it off, so each of them is a leak."""

import gc
from collections import Counter
from contextlib import contextmanager
from types import FrameType, FunctionType

OUR_PACKAGES = ("engine", "tui", "server")


@contextmanager
def no_leaks(packages=OUR_PACKAGES):
    """Turn the collector off for the block, and fail if the block leaves any object of these packages unreachable.

    An object that something still holds is not unreachable, so let go of what has ended before the block ends.
    """
    was_enabled, flags = gc.isenabled(), gc.get_debug()
    gc.collect()
    gc.disable()
    try:
        yield
        known = len(gc.garbage)
        gc.set_debug(gc.DEBUG_SAVEALL)
        gc.collect()
        leaked = Counter(name for name in map(_name_of, gc.garbage[known:]) if name.partition(".")[0] in packages)
        del gc.garbage[known:]
    finally:
        gc.set_debug(flags)
        if was_enabled:
            gc.enable()
    assert not leaked, "Left in reference cycles: " + ", ".join(
        f"{count} {name}" for name, count in leaked.most_common()
    )


def _name_of(thing):
    kind = type(thing)
    if kind is FrameType:
        return f"{thing.f_globals.get('__name__')}.{thing.f_code.co_qualname} (frame)"
    named = thing if kind is FunctionType else kind
    return f"{named.__module__}.{named.__qualname__}"
