"""The harness's audit must notice each kind of damage, or its silence proves nothing."""

import copy

import pytest

from service.store import keys
from tests.faults.harness.audit import audit, audit_service
from tests.faults.harness.clients import Client
from tests.faults.harness.ledger import Ledger
from tests.support.client import Api, Table
from tests.support.processes import API_KEY


@pytest.fixture(scope="module")
def played(service, redis):
    ledger = Ledger()
    with Client([service.url], ledger) as client, Api(service.url) as api:
        table = Table(api, client.write("/v1/games", {"rules": {"deals": 1}}, API_KEY))
        while (game := table.view())["phase"] != "finished":
            seat, route, body = table.next_move(game)
            client.write(f"{table.path}/{route}", body, table.token(seat), seat)
        account = ledger.games[table.id]
        account.streamed = []
        client.follow(table.path, table.spectator, account.streamed)
    return table.id, account, redis.client.lrange(keys.of_game(table.id)[0], 0, -1)


class Case:
    def __init__(self, played):
        self.id, self.account, self.log = copy.deepcopy(played)
        self.ledger, self.logs = Ledger(), {self.id: self.log}
        self.ledger.games[self.id] = self.account

    def misremember(self, **fields):
        self.account.writes[9] = self.account.writes[9]._replace(**fields)


def test_a_sound_game_passes_whatever_503s_and_closed_connections_it_met(played, api):
    case = Case(played)
    case.ledger.failures.update(["503", "closed"])

    assert [*audit(case.ledger, case.logs), *audit_service([api], case.logs)] == []


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        (lambda case: case.log.pop(9), "is missing"),
        (lambda case: case.log.pop(9), "does not replay"),
        (lambda case: case.log.pop(), "is missing"),
        (lambda case: case.log.pop(), "did not finish"),
        (lambda case: case.logs.clear(), "is missing"),
        (lambda case: case.log.insert(9, case.log[9]), "stored 2 times"),
        (lambda case: case.log.append(b"{"), "does not replay"),
        (lambda case: case.logs.update(twin=case.log), "no client was told"),
        (lambda case: case.account.writes.pop(9), "never acknowledged"),
        (lambda case: case.misremember(version=1), "not what was acknowledged"),
        (lambda case: case.misremember(body={"card": "none"}), "not what was acknowledged"),
        (lambda case: case.account.streamed.pop(9), "stream differs"),
        (lambda case: case.ledger.failed("500"), "failed with 500"),
        (lambda case: case.ledger.failed("timeout"), "failed with timeout"),
    ],
)
def test_damage_is_found(played, damage, finding):
    damage(case := Case(played))

    assert finding in "\n".join(audit(case.ledger, case.logs))


def test_a_server_that_disagrees_with_the_log_is_found(played, api):
    case = Case(played)
    case.log.pop()

    assert "serves another game" in "\n".join(audit_service([api], case.logs))
