"""`cardtable serve`, `service` and `gateway`."""

import asyncio
import gc
import signal
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import Any

import click
import uvloop

from cardtable.cli import flags, ports
from cardtable.cli.flag_types import with_flags
from cardtable.cli.metrics import registry_of, serve_metrics
from cardtable.cli.workers import ChildProcess, supervise
from cardtable.gateway import Gateway
from cardtable.rpc import StartError, running
from cardtable.runtime import descriptors, logs
from cardtable.runtime.periodic import Periodic
from cardtable.texts.catalogue import add_translations

_PORTS = {"--http-port": "http_port", "--grpc-port": "grpc_port"}


@click.command()
@with_flags(*flags.PROCESS, *flags.GATEWAY, *flags.SERVICE)
def serve(**given: Any) -> None:
    """Run the service and the gateway together."""
    _run(given)


@click.command()
@with_flags(*flags.PROCESS, *flags.SERVICE)
def service(**given: Any) -> None:
    """Run only the gRPC service."""
    _run(given)


@click.command()
@with_flags(*flags.PROCESS, *flags.GATEWAY, *flags.LONE_GATEWAY)
def gateway(**given: Any) -> None:
    """Run only the REST gateway, in front of service nodes."""
    _run(given)


def _run(given: dict[str, Any]) -> None:
    logs.configure(given["log_level"], given["log_format"] or ("text" if sys.stderr.isatty() else "json"))
    descriptors.raise_limit()
    if not uvloop.run(_main(given)):
        sys.exit(1)


async def _main(given: dict[str, Any]) -> bool:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    if worker := ChildProcess.current():
        metrics_port = given["metrics_port"] and given["metrics_port"] + worker.number
        given |= {**worker.ports, "share_port": True, "metrics_port": metrics_port}
        await _serve(given, stop, lambda: worker.report_ready(stop))
        return True
    free = ports.check_free(given["host"], {flag: given[name] for flag, name in _PORTS.items() if name in given})
    taken = {_PORTS[flag]: port for flag, port in free.items()}
    if given["workers"] > 1:
        return await supervise(given["workers"], taken, stop, lambda: _announce(given | taken))
    await _serve(given, stop, lambda: _announce(given))
    return True


async def _serve(given: dict[str, Any], stop: asyncio.Event, ready: Callable[[], None]) -> None:
    """Serve the tiers that `given` has ports for. Ports that were 0 are filled in."""
    metrics = registry_of(service="grpc_port" in given, gateway="http_port" in given)
    async with AsyncExitStack() as stack:
        try:
            if given["translations"]:
                add_translations(given["translations"])
            if "grpc_port" in given:
                node = await stack.enter_async_context(
                    running(flags.service_settings(given | {"local_port": "http_port" in given}))
                )
                given |= {"grpc_port": node.port, "services": (f"127.0.0.1:{node.local_port}",)}
            if "http_port" in given:
                front = Gateway(flags.gateway_settings(given), metrics)
                sock = ports.bind(given["host"], given["http_port"], "--http-port", shared="share_port" in given)
                given["http_port"] = sock.getsockname()[1]
                await front.start(sock)
                stack.push_async_callback(front.stop)
            if given["metrics_port"]:
                ports.check_free(given["host"], {"--metrics-port": given["metrics_port"]})
                serve_metrics(ports.widened(given["host"]), given["metrics_port"], metrics)
        except (StartError, ValueError, OSError) as error:
            raise click.ClickException(str(error)) from None
        checking = Periodic("descriptors", descriptors.check, every=0.5)
        checking.start()
        stack.push_async_callback(checking.stop)
        # Collect garbage less: all that is loaded by now lives for good, and a move makes few reference cycles.
        # Full collections must still come, for closed connections. Python spaces them out by the size of the heap.
        gc.freeze()
        gc.set_threshold(20_000, 10, 2)
        ready()
        await stop.wait()


def _announce(given: dict[str, Any]) -> None:
    host = f"[{given['host']}]" if ":" in given["host"] else given["host"]
    places = {"http_port": "REST and the web table on http://", "grpc_port": "gRPC on "}
    served = [f"{words}{host}:{given[name]}" for name, words in places.items() if name in given]
    click.echo(f"Cardtable serves {' and '.join(served)}")
