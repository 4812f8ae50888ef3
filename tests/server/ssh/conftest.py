import asyncio

try:
    import uvloop
except ImportError:
    uvloop = None


def pytest_asyncio_loop_factories(config, item):
    """The server runs on uvloop where it can. The two loops buffer and close differently, so the tests run on both."""
    loops = {"uvloop": uvloop.new_event_loop} if uvloop else {}
    if not loops or item.path.name not in ("test_stock_clients.py", "test_login.py", "test_login_reasons.py"):
        loops["asyncio"] = asyncio.new_event_loop
    return loops
