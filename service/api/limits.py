"""Rate limits, in fixed minutes, shared through Redis."""

import ipaddress
import re

from flask import Request

from service.game.refusal import Refusal
from service.settings import Settings
from service.store.clock import Clock
from service.store.counts import Counts

WINDOW_SECONDS = 60
PER_TOKEN = 1_200
PER_ADDRESS = {"createGame": 120, "judgeRecord": 120, "judgePosition": 120}
WRONG_CODES = 30

# A process reports a token's requests in batches, which spares most moves a second round trip.
BATCH = 20
MOST_TOKENS = 50_000

_WITH_PORT = re.compile(r"^(?:([\d.]+):\d+|\[(.+)\](?::\d+)?)$")  # as some proxies forward it


class Limits:
    def __init__(self, settings: Settings, counts: Counts, clock: Clock) -> None:
        self._on = settings.rate_limits == "on"
        self._proxies = settings.trusted_proxies
        self._counts = counts
        self._clock = clock
        self._window = 0
        self._unreported: dict[int, float] = {}  # by the hash of a token, which may be long

    def admit(
        self, operation: str, token: str, request: Request, cost: float, watching: bool
    ) -> None:
        """For everyone but the operator."""
        if not self._on:
            return
        if token:
            self._admit_token(f"{token} {self.address_of(request)}" if watching else token, cost)
        elif operation in PER_ADDRESS:
            self._spend(
                f"{operation} {self.address_of(request)}", int(cost), PER_ADDRESS[operation]
            )

    def admit_code(self, request: Request, right: bool) -> None:
        """Before a join is answered, so that guesses sent at once cannot all slip through.

        Past the limit a right code is refused too, or a guesser would learn all the same.
        """
        if self._on:
            who = f"invite {self.address_of(request)}"
            self._spend(who, 0 if right else 1, WRONG_CODES - right)

    def address_of(self, request: Request) -> str:
        """The nearest hop that is not our own proxy. One IPv6 customer holds a whole /64."""
        forwarded = request.headers.get("X-Forwarded-For", "").split(",")
        address = ""
        for hop in (request.remote_addr or "", *reversed(forwarded)):
            try:
                ip = ipaddress.ip_address(_WITH_PORT.sub(r"\1\2", hop.strip()))
            except ValueError:
                break
            ip = getattr(ip, "ipv4_mapped", None) or ip
            address = str(ip) if ip.version == 4 else ip.packed[:8].hex()
            if not any(ip in network for network in self._proxies):
                break
        return address

    def _admit_token(self, token: str, cost: float) -> None:
        window = self._clock.estimate() // (1000 * WINDOW_SECONDS)
        if window != self._window or len(self._unreported) > MOST_TOKENS:
            self._window, self._unreported = window, {}
        holder = hash(token)
        owed = self._unreported[holder] = self._unreported.get(holder, 0) + cost
        if owed >= BATCH:
            self._unreported[holder] = 0
            try:
                self._spend(f"token {token}", int(owed), PER_TOKEN)
            except Refusal:
                self._unreported[holder] = BATCH  # so that each further request is asked about
                raise

    def _spend(self, who: str, amount: int, allowed: int) -> None:
        window, elapsed = divmod(int(self._clock.seconds()), WINDOW_SECONDS)
        if self._counts.spend(who, window, amount, 1000 * WINDOW_SECONDS) > allowed:
            raise Refusal("rate_limited", seconds=WINDOW_SECONDS - elapsed)
