"""Prometheus metrics at /metrics and a health check at /health, on the server's own loop.

They share the loop on purpose: a server that is stalled fails its health check.
"""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from http import HTTPStatus

from prometheus_client import CollectorRegistry, Metric, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector

from server.runtime.logs import log_failure
from server.runtime.sockets import listen

__all__ = ["Readings", "serve_metrics"]

Readings = Mapping[str, tuple[str, Callable[[], float]]]
"""By a metric's full name: its help text, and how to read it now."""

REQUEST_BYTES = 8192
REQUEST_SECONDS = 5.0
REQUESTS_AT_ONCE = 16


async def serve_metrics(
    host: str, port: int, gauges: Readings, counters: Readings, healthy: Callable[[], str | None]
) -> asyncio.Server:
    """`healthy` gives None, or a sentence that says what is wrong. Raises `Refused` if the port cannot be had."""
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    registry.register(_ReadingsCollector(gauges, counters))
    requests: set[asyncio.StreamWriter] = set()

    def page(request: bytes) -> tuple[HTTPStatus, str]:
        match request.split(b"\r\n", 1)[0].split(b" "):
            case [b"GET" | b"HEAD", target, _]:
                path = target.partition(b"?")[0]
            case [_, _, _]:
                return HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD are served.\n"
            case _:
                return HTTPStatus.BAD_REQUEST, "That is not an HTTP request.\n"
        try:
            if path == b"/metrics":
                return HTTPStatus.OK, generate_latest(registry).decode()
            if path == b"/health":
                problem = healthy()
                return (HTTPStatus.OK, "ok\n") if problem is None else (HTTPStatus.SERVICE_UNAVAILABLE, problem + "\n")
        except Exception as error:
            log_failure("metrics_failed", error)
            return HTTPStatus.INTERNAL_SERVER_ERROR, "The check failed. See the log.\n"
        return HTTPStatus.NOT_FOUND, "There are /metrics and /health.\n"

    async def respond(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        requests.add(writer)
        try:
            if len(requests) > REQUESTS_AT_ONCE:
                return
            # Python 3.11 logs a traceback for a handler that ends cancelled, as at shutdown.
            with suppress(OSError, EOFError, asyncio.LimitOverrunError, asyncio.CancelledError):
                async with asyncio.timeout(REQUEST_SECONDS):
                    request = await reader.readuntil(b"\r\n\r\n")
                    writer.write(_response(*page(request), with_body=not request.startswith(b"HEAD ")))
                    writer.close()
                    await writer.wait_closed()
        finally:
            requests.discard(writer)
            writer.transport.abort()

    return await listen(lambda: asyncio.StreamReaderProtocol(asyncio.StreamReader(REQUEST_BYTES), respond), host, port)


def _response(status: HTTPStatus, text: str, *, with_body: bool) -> bytes:
    body = text.encode(errors="replace")
    head = (
        f"HTTP/1.1 {status.value} {status.phrase}\r\n"
        "Content-Type: text/plain; version=0.0.4; charset=utf-8\r\n"
        f"Content-Length: {len(body)}\r\nConnection: close\r\n\r\n"
    )
    return head.encode() + (body if with_body else b"")


class _ReadingsCollector(Collector):
    """Reads our gauges and counters at each scrape."""

    def __init__(self, gauges: Readings, counters: Readings) -> None:
        self._gauges = gauges
        self._counters = counters

    def collect(self) -> Iterator[Metric]:
        for name, (meaning, read) in self._gauges.items():
            yield GaugeMetricFamily(name, meaning, value=read())
        for name, (meaning, read) in self._counters.items():
            yield CounterMetricFamily(name, meaning, value=read())
