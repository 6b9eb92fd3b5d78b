"""The servers' flags, and the settings that they make. Each flag is also a CARDTABLE_ variable."""

from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import click
from platformdirs import user_data_path

from cardtable.cli.durations import DAY, KeepAlive, Seconds
from cardtable.cli.flag_types import SingleOption, UntrimmedSecret, flag, secret_flags
from cardtable.cli.ranges import NumberRange
from cardtable.gateway import GatewaySettings
from cardtable.identity import IdentitySettings
from cardtable.identity.secrets import check_secret
from cardtable.rpc import ServiceSettings
from cardtable.runtime import logs
from cardtable.tables.settings import TableSettings

T = TypeVar("T")
PORT = click.IntRange(0, 65535)
COUNT = click.IntRange(min=1)
FILE = click.Path(dir_okay=False, exists=True, path_type=Path)
RATE = NumberRange(0, 1e9, "calls a second")
_SECRETS = {
    "secrets": "--secret",
    "jwt_secret": "--jwt-secret",
    "backend_keys": "--backend-key",
    "webhook_secret": "--webhook-secret",
}


def _days(seconds: float) -> str:
    return f"{seconds / DAY:g}d"


PROCESS = [
    flag("--host", "The address to listen on. 0.0.0.0 is all, IPv6 too.", default="127.0.0.1"),
    flag("--workers", "Processes to serve from. One can use one core.", type=click.IntRange(1, 256), default=1),
    flag("--metrics-port", "Also serve /metrics here; worker n takes this port plus n.", type=PORT),
    flag(
        "--trusted-proxy",
        "An address or network of a balancer or gateway, whose X-Forwarded-For is believed, or *. May be repeated.",
        into="trusted_proxies",
        multiple=True,
    ),
    flag(
        "--translations",
        "A folder of PO files that add languages or reword ours, as `cardtable translate` writes it.",
        type=click.Path(file_okay=False, exists=True, path_type=Path),
    ),
    flag("--log-level", "Debug adds a line for each move.", type=click.Choice(logs.LEVELS, False), default="info"),
    flag("--log-format", "Text on a terminal, else JSON.", type=click.Choice(logs.FORMATS, False)),
]
SERVICE = [
    flag("--grpc-port", "0 takes a free one.", type=PORT, default=ServiceSettings.grpc_port),
    flag(
        "--grpc-keep-alive",
        "Between pings on a quiet connection. Keep it below a balancer's idle timeout.",
        type=KeepAlive(),
        default=f"{ServiceSettings.grpc_keep_alive}s",
    ),
    flag(
        "--store",
        "A redis://, rediss://, redis+sentinel://, redis+cluster:// or sqlite:/// URL. "
        "Without it, a SQLite file in your data folder.",
    ),
    flag(
        "--wait-replicas",
        "Redis replicas that must have a move before it is acknowledged. Without it, those that the primary has.",
        type=click.IntRange(min=0),
    ),
    flag("--throwaway-store", "Accept a Redis that may lose its tables, as for a test or a demo.", is_flag=True),
    flag("--tls-cert", "A PEM certificate chain, to serve gRPC over TLS.", type=FILE),
    flag("--tls-key", "Its PEM key.", type=FILE),
    *secret_flags(
        "--secret",
        "Signs guests' tokens. Repeat it to rotate: the first signs, and all are accepted. "
        "Without it the nodes agree on a random one.",
        into="secrets",
        multiple=True,
        type=UntrimmedSecret(),
    ),
    flag(
        "--guests/--no-guests",
        "Whether anyone may make a guest player. On, unless your app's JWTs are accepted.",
        default=None,
    ),
    flag("--guest-ttl", "How long a guest's token lasts.", type=Seconds(), default=_days(IdentitySettings.guest_ttl)),
    flag("--jwks-url", "Where to fetch the keys of your app's JWTs.", cls=SingleOption),
    flag("--jwt-key", "Checks your app's JWTs: a public key or certificate, or its file.", cls=SingleOption),
    *secret_flags("--jwt-secret", "Checks your app's JWTs: an HMAC secret.", into="jwt_secret"),
    flag("--jwt-issuer", "An `iss` that a JWT may have. May be repeated.", into="jwt_issuers", multiple=True),
    flag("--jwt-audience", "An audience that a JWT may name. May be repeated.", into="jwt_audiences", multiple=True),
    flag(
        "--jwt-audience-claim",
        "The claim that names the audience: `aud`, or for some providers `azp` or `client_id`.",
        type=click.Choice(["aud", "azp", "client_id"]),
        cls=SingleOption,
    ),
    flag("--jwt-allow-no-audience", "Also accept a JWT that names no audience.", is_flag=True),
    flag("--jwt-algorithm", "Accept only these. May be repeated.", into="jwt_algorithms", multiple=True),
    flag("--public-user-ids", "Show users' real ids to everyone: their subjects are no secret.", is_flag=True),
    *secret_flags(
        "--backend-key", "Lets a backend act for any player. May be repeated.", into="backend_keys", multiple=True
    ),
    flag("--webhook-url", "Gets a signed call when a table starts, waits for a person, or ends.", cls=SingleOption),
    *secret_flags("--webhook-secret", "Signs those calls.", into="webhook_secret"),
    flag(
        "--idle-ttl",
        "From a person's last action until an unfinished table ends as abandoned.",
        type=Seconds(),
        default=_days(TableSettings.idle_ttl),
    ),
    flag(
        "--finished-ttl",
        "How long a finished table and its record are kept.",
        type=Seconds(),
        default=_days(TableSettings.finished_ttl),
    ),
    flag(
        "--result-ttl",
        "How long a player's result is kept. Their totals and ratings go with their last one.",
        type=Seconds(),
        default=_days(TableSettings.result_ttl),
    ),
    flag(
        "--max-open-tables",
        "Unfinished tables that one player may make or join. A backend has no limit.",
        type=COUNT,
        default=TableSettings.max_open_tables,
    ),
    flag(
        "--guests-per-hour",
        "Guests that one address may make. A backend has no limit. 0 is no limit.",
        type=click.IntRange(min=0),
        default=ServiceSettings.guests_per_hour,
    ),
    flag(
        "--tables-per-hour",
        "Tables that one address may make; a large one counts as several. A backend has no limit. 0 is no limit.",
        type=click.IntRange(min=0),
        default=ServiceSettings.tables_per_hour,
    ),
    flag(
        "--max-streams",
        "Watches and long polls for one player on one process. The limits on an address grow with it.",
        type=COUNT,
        default=ServiceSettings.max_streams,
    ),
    flag(
        "--rate-limit",
        "Calls and moves a second for one player, with bursts of four seconds' worth. 0 is no limit.",
        type=RATE,
        default=ServiceSettings.rate_limit,
    ),
    flag(
        "--hint-rate-limit",
        "Hints a second for one player, with bursts of six seconds' worth. 0 is no limit.",
        type=RATE,
        default=ServiceSettings.hint_rate_limit,
    ),
]
GATEWAY = [
    flag("--http-port", "0 takes a free one.", type=PORT, default=8080),
    flag(
        "--http-keep-alive",
        "How long an idle connection stays open. Keep it above a balancer's idle timeout.",
        type=KeepAlive(),
        default=f"{GatewaySettings.http_keep_alive}s",
    ),
    flag(
        "--cors-origin",
        "An origin whose pages may call the API, or *. May be repeated.",
        into="cors_origins",
        multiple=True,
    ),
    flag("--max-body", "The largest request body, in bytes.", type=COUNT, default=GatewaySettings.max_body),
]
LONE_GATEWAY = [
    flag(
        "--service",
        "A service node, as HOST:PORT. May be repeated; every address of a name is used.",
        into="services",
        multiple=True,
        required=True,
    ),
    flag("--service-ca", "A PEM file that vouches for the service's certificate, and so turns TLS on.", type=FILE),
]


def service_settings(given: Mapping[str, Any]) -> ServiceSettings:
    store = given["store"] or f"sqlite:///{user_data_path('cardtable') / 'cardtable.db'}"
    given = {**given, **_secrets(given), "store": store}
    parts = {"identity": _filled(IdentitySettings, given), "tables": _filled(TableSettings, given)}
    return _filled(ServiceSettings, {**given, **parts})


def gateway_settings(given: Mapping[str, Any]) -> GatewaySettings:
    return _filled(GatewaySettings, given)


def _secrets(given: Mapping[str, Any]) -> dict[str, Any]:
    for name, typed in _SECRETS.items():
        if given[name] and given[f"{name}_file"]:
            raise ValueError(f"Give {typed} or {typed}-file, not both.")
    secrets = {name: given[name] or given[f"{name}_file"] for name in _SECRETS}
    if secrets["webhook_secret"]:  # any later ones are being rotated out
        check_secret(secrets["webhook_secret"].split()[0].removeprefix("whsec_"), "--webhook-secret")
    return secrets


def _filled(settings: type[T], given: Mapping[str, Any]) -> T:
    names = [field.name for field in fields(settings)]  # type: ignore[arg-type]
    return settings(**{name: given[name] for name in names if given.get(name) is not None})
