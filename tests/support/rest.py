"""A player who calls the REST API, and knows no rules."""

import json
import random
from contextlib import contextmanager

import httpx

FINISHED = "STATUS_FINISHED"
_http = httpx.Client(timeout=90, limits=httpx.Limits(max_connections=None), trust_env=False)


class Player:
    """A new guest at `url`, or whoever `token` names; `token=""` is a spectator. Set `url` to use another node."""

    def __init__(self, url, name="Ada", *, token=None, acting_for=None):
        self.url, self.headers, self.id = url, {}, acting_for
        if token is None:
            guest = self.ok("POST", "/v1/players", {"displayName": name})
            self.id, token = guest["playerId"], guest["token"]
        self.token = token
        if token:
            self.headers["Authorization"] = f"Bearer {token}"
        if acting_for:
            self.headers["Cardtable-Player"] = acting_for

    def send(self, method, path, body=None, *, headers=None, content=None, **query):
        headers = self.headers | (headers or {})
        return _http.request(method, self.url + path, json=body, content=content, params=query or None, headers=headers)

    def ok(self, method, path, body=None, **more):
        reply = self.send(method, path, body, **more)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def refused(self, method, path, body=None, **more):
        """The HTTP status and the reason."""
        reply = self.send(method, path, body, **more)
        assert reply.status_code != 200, "it was accepted"
        return reply.status_code, reply.json()["error"]["reason"]

    def create(self, game="pesten", **fields):
        return self.ok("POST", "/v1/tables", {"game": game, "botDelay": "0s", **fields})

    def join(self, view, **fields):
        return self.ok("POST", at(view, "seats"), {"inviteCode": view["inviteCode"], **fields})

    def view(self, view, **query):
        return self.ok("GET", at(view), **query)

    def move(self, view, text, **fields):
        return self.ok("POST", at(view, "moves"), {"text": text, **fields})

    def until(self, view, condition):
        """Long-polls until a view meets the condition."""
        view = self.view(view)
        for _ in range(100_000):
            if condition(view):
                return view
            newer = self.view(view, after=view["version"], wait=60)
            assert newer["version"] > view["version"], "the table has stalled"
            view = newer
        raise AssertionError("the condition was never met")

    def play_out(self, view, seed=0):
        """Plays at random to the end, while bots or other threads play the other seats."""
        rng = random.Random(seed)
        while view["status"] != FINISHED:
            if not (moves := required(view)):
                view = self.until(view, lambda newer: required(newer) or newer["status"] == FINISHED)
                continue
            reply = self.send("POST", at(view, "moves"), {"text": rng.choice(moves), "prompt": view["prompt"]})
            newer = reply.json() if reply.status_code == 200 else self.view(view)
            assert newer["version"] > view["version"], reply.text
            view = newer
        return view

    @contextmanager
    def stream(self, path, headers=None, **query):
        """An iterator over the data of server-sent events."""
        with _http.stream("GET", self.url + path, params=query, headers=self.headers | (headers or {})) as reply:
            assert reply.status_code == 200, reply.read()
            yield (json.loads(line[5:]) for line in reply.iter_lines() if line.startswith("data:"))


def at(view, part=""):
    return f"/v1/tables/{view['tableId']}/{part}".rstrip("/")


def required(view):
    return [move["text"] for move in view["legalMoves"] if not move["optional"]]


def zone(view, zone_id):
    return next(zone for zone in view["zones"] if zone["id"] == zone_id)
