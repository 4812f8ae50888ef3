import asyncio
import sys
from contextlib import asynccontextmanager, suppress

import pytest
from prometheus_client.parser import text_string_to_metric_families

from engine.game import Refused
from server.runtime.metrics import serve_metrics
from tests.support.ssh_server import HOST


@asynccontextmanager
async def serving(gauges=None, counters=None, healthy=lambda: None):
    server = await serve_metrics(HOST, 0, gauges or {}, counters or {}, healthy)
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        server.close()


async def ask(port, request):
    reader, writer = await asyncio.open_connection(HOST, port)
    writer.write(request)
    reply = b""
    with suppress(ConnectionError):
        reply = await reader.read()
    writer.close()
    head, _, body = reply.decode().partition("\r\n\r\n")
    return int(head.split()[1]) if head else None, body


def get(path):
    return f"GET {path} HTTP/1.1\r\nHost: x\r\n\r\n".encode()


async def test_metrics_are_read_when_they_are_asked_for():
    people = []
    async with serving({"lastcall_people": ("Here.", people.__len__)}, {"lastcall_logins": ("In.", lambda: 9)}) as port:
        people.append("ada")
        status, body = await ask(port, get("/metrics?x=1"))
    samples = {sample.name: sample.value for kind in text_string_to_metric_families(body) for sample in kind.samples}
    assert (status, samples["lastcall_people"], samples["lastcall_logins_total"]) == (200, 1, 9)
    assert "process_resident_memory_bytes" in samples or sys.platform != "linux"


async def test_health_says_what_is_wrong():
    troubles = [None, "The disk is full.", None]
    async with serving(healthy=troubles.pop) as port:
        assert await ask(port, get("/health")) == (200, "ok\n")
        assert await ask(port, get("/health")) == (503, "The disk is full.\n")
        assert await ask(port, b"HEAD /health HTTP/1.0\r\n\r\n") == (200, "")
        assert await ask(port, get("/health")) == (500, "The check failed. See the log.\n")


async def test_other_requests_get_nothing(monkeypatch):
    monkeypatch.setattr("server.runtime.metrics.REQUEST_SECONDS", 0.3)
    requests = [get("/"), b"POST /health HTTP/1.1\r\n\r\n", b"\xff\r\n\r\n", get("/health?" + "x" * 9000), b"GET /"]
    async with serving() as port:
        assert [(await ask(port, request))[0] for request in requests] == [404, 405, 400, None, None]


async def test_only_so_many_may_ask_at_once(monkeypatch):
    monkeypatch.setattr("server.runtime.metrics.REQUESTS_AT_ONCE", 1)
    async with serving() as port:
        reader, writer = await asyncio.open_connection(HOST, port)
        assert await ask(port, get("/health")) == (None, "")
        writer.write(get("/health"))
        assert (await reader.read()).endswith(b"ok\n")
        writer.close()


async def test_a_port_in_use_is_one_line():
    async with serving() as port:
        with pytest.raises(Refused, match="already in use"):
            await serve_metrics(HOST, port, {}, {}, lambda: None)
