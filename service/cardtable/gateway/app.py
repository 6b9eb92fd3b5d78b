"""The Flask app: the API, the pages, and the routes for operators."""

import time

from flask import Response, request
from prometheus_client import CollectorRegistry
from prometheus_client.exposition import choose_encoder

from cardtable.gateway import metrics
from cardtable.gateway.admission import Admission
from cardtable.gateway.api import api
from cardtable.gateway.asgi import STARTED, AsyncFlask
from cardtable.gateway.cors import Cors
from cardtable.gateway.drain import Drain
from cardtable.gateway.failures import error_response
from cardtable.gateway.handshake import handshake
from cardtable.gateway.headers import request_id_of, traceparent_of
from cardtable.gateway.pages import pages
from cardtable.gateway.play import Shared
from cardtable.gateway.pool import Pool
from cardtable.gateway.settings import GatewaySettings
from cardtable.gateway.traces import log_traced
from cardtable.runtime import descriptors
from cardtable.runtime.addresses import Proxies
from cardtable.runtime.fanout import Fanout
from cardtable.texts.reasons import UNAVAILABLE


def create_app(settings: GatewaySettings, pool: Pool, drain: Drain, registry: CollectorRegistry) -> AsyncFlask:
    cors = Cors(settings.cors_origins)
    app = AsyncFlask(__name__, static_folder=None)
    app.admission = Admission(cors)
    app.config["MAX_CONTENT_LENGTH"] = settings.max_body
    app.url_map.strict_slashes = False
    app.url_map.merge_slashes = False  # `/v1/tables//moves` lacks an id, and must not be taken for another route
    spectators = Fanout()
    app.register_blueprint(api(pool, drain, spectators))
    app.register_blueprint(handshake(Shared(pool, drain, app.admission, spectators), cors))
    app.register_blueprint(pages)
    app.register_error_handler(Exception, error_response)
    cors.add_to(app)
    proxies = Proxies(settings.trusted_proxies)

    @app.get("/healthz")
    def healthz() -> dict[str, str]:
        return {"status": "ok"}

    @app.get("/readyz")
    def readyz() -> dict[str, str]:
        if drain.begun or not pool.has_healthy() or descriptors.have_run_out():
            raise UNAVAILABLE()
        return {"status": "ok"}

    @app.get("/metrics", endpoint="metrics")
    def scrape() -> Response:
        encode, content_type = choose_encoder(request.headers.get("Accept", ""))
        return Response(encode(registry), content_type=content_type)

    @app.before_request
    def begin() -> None:
        environ = request.environ
        environ["REMOTE_ADDR"] = proxies.client(environ["REMOTE_ADDR"], environ.get("HTTP_X_FORWARDED_FOR", ""))

    @app.after_request
    def finish(response: Response) -> Response:
        environ, status = request.environ, response.status_code
        response.headers.add("X-Request-Id", request_id := request_id_of(environ))
        response.headers.add("X-Content-Type-Options", "nosniff")
        if "Cache-Control" not in response.headers:
            response.headers.add("Cache-Control", "no-store")  # a view shows a player's cards
        metrics.count_request(request.endpoint, status, seconds := time.perf_counter() - environ[STARTED])
        if traceparent := traceparent_of(environ):
            method = metrics.route_of(request.endpoint)
            log_traced("Answered", request_id, traceparent, method=method, status=status, ms=round(seconds * 1000, 1))
        return response

    metrics.start_counting(map(metrics.route_of, app.view_functions))
    return app
