"""Works an SDK from Python, through a small program in its language: see `runners/`.

The runner reads one JSON command to a line, and answers each before it reads the next:

    {"table": 0, "call": "create", "args": [NewGame], "client": CLIENT}
    {"table": 1, "call": "join", "args": [Join], "client": CLIENT}
    {"table": 2, "call": "resume", "args": [{"id": …, "token": …}], "client": CLIENT}
    {"table": 0, "call": "play", "args": ["HA"], "expected_version": 7}
    {"table": 0, "call": "rematch", "args": [], "as": 3}

CLIENT has `url`, `streaming`, `silence_ms`, and perhaps `api_key` and `max_streams`. Every other
call is the table's method of that name. `expected_version` and `idempotency_key` are there only
where a test overrides the SDK's own.

The answer is `{"error": {"status": …, "code": …}}` for the SDK's typed error, or else
`{"result": …}`. A call that opens a table gives `{"token": …, "game": …}`, `serviceTime` gives
milliseconds since 1970, and `secondsLeft` and `breakSecondsLeft` give seconds or null. No other
result is read. At any time, the runner also prints what each table's listeners hear:
`{"table": 0, KIND: …}`, where KIND is `game`, `preview`, `event`, `reset` or `state`. After the
call `hearTurns` it is also `turn`, for each Game in which the SDK asks its app for a move.

A move with `"wait": false` is answered in the instant of the call, with the table's `preview` and
whether a move is `pending`. Its outcome comes later as the KIND `settled`, which has the Game's
`version` or an `error`. The call `cancel` cancels the table's last such move.
"""

import itertools
import json
import queue
import subprocess
import threading
from collections import defaultdict

from tests.support.processes import environment, eventually


class Refused(Exception):
    def __init__(self, status, code):
        super().__init__(status, code)
        self.status, self.code = status, code


class Runner:
    def __init__(self, command):
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            env=environment(NO_PROXY="127.0.0.1"),
        )
        self.answers, self.numbers, self.tables = queue.Queue(), itertools.count(), []
        self.heard = defaultdict(lambda: defaultdict(list))
        self.reader = threading.Thread(target=self._read, daemon=True)
        self.reader.start()

    def _read(self):
        for message in map(json.loads, self.process.stdout):
            if "table" in message:
                heard = self.heard[message.pop("table")]
                ((kind, value),) = message.items()
                heard[kind].append(value)
            else:
                self.answers.put(message)

    def ask(self, **command):
        print(json.dumps(command), file=self.process.stdin, flush=True)
        answer = self.answers.get(timeout=60)
        if "error" in answer:
            raise Refused(**answer["error"])
        return answer.get("result")

    def open(self, call, body, key=None, **client):
        number, options = next(self.numbers), {"idempotency_key": key} if key else {}
        opened = self.ask(table=number, call=call, args=[body], client=client, **options)
        return Remote(self, number, opened)

    def close_tables(self):
        while self.tables:
            self.tables.pop().call("close")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        """With its tables closed and no more input, nothing may keep the program running."""
        try:
            self.process.stdin.close()
            assert self.process.wait(20) == 0
        finally:
            self.process.kill()
            self.reader.join()
            self.process.stdout.close()


class Remote:
    """One table object of the SDK, and all that its listeners have heard."""

    def __init__(self, runner, number, opened):
        self.runner, self.number, self.heard = runner, number, runner.heard[number]
        self.token, self.first = opened["token"], opened["game"]
        self.id, self.seat = self.first["id"], self.first.get("you", {}).get("seat")
        runner.tables.append(self)

    @property
    def game(self):
        return (self.heard["game"] or [self.first])[-1]

    def call(self, name, *args, **options):
        return self.runner.ask(table=self.number, call=name, args=args, **options)

    def tap(self, name, *args):
        """Make a move without waiting for it, and return the preview."""
        shown = self.call(name, *args, wait=False)
        assert shown["pending"]
        return shown["preview"]

    def outcome(self):
        """Of the oldest tap that has not been asked about: its version, or its error's code."""
        eventually(lambda: self.heard["settled"])
        settled = self.heard["settled"].pop(0)
        return settled["error"]["code"] if "error" in settled else settled["version"]

    def rematch(self):
        number = next(self.runner.numbers)
        return Remote(self.runner, number, self.call("rematch", **{"as": number}))

    def reach(self, state):
        eventually(lambda: self.heard["state"][-1:] == [state])
