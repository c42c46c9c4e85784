"""Sitting down at tables, alone and in crowds."""

import threading
from concurrent.futures import ThreadPoolExecutor

from tests.support.client import Api, Table

OPEN, BOT = {"kind": "open"}, {"kind": "bot"}


def join(table, api=None, token=None, key=None, **body):
    """The table keeps the token of whoever gets a seat."""
    body = {"invite_code": table.seating["invite_code"]} | body
    response = (api or table.api).post("/v1/joins", body, token, key=key)
    if response.ok and "Idempotent-Replayed" not in response.headers:
        table.tokens |= Table(api, response.json()).tokens
    return response


def seats(game, field):
    return [seat.get(field) for seat in game["seats"]]


def types(table, after=0):
    return [event["type"] for event in table.events()[after:]]


def at_once(servers, count, request):
    """The answers to `request(api, number)`, from `count` clients spread over the servers."""
    ready = threading.Barrier(count)

    def send(number):
        with Api(servers[number % len(servers)].url) as api:
            api.get("/healthz")
            ready.wait(30)
            return request(api, number)

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(send, range(count)))
