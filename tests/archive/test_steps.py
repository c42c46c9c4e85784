"""A worker that dies at any step, or is overtaken, loses nothing and leaves nothing behind."""

import contextlib
import itertools
import os
import threading
from pathlib import Path

import obstore
import pytest

from tests.archive.sites import Site, aborted
from tests.support.archives import Folder
from tests.support.processes import now
from tests.support.stored import KEYS, archived_path, everything, queue_of
from tests.worker.deployment import lease
from three58.features import packing, retention
from three58.store.jobs import ARCHIVES, PACKS
from three58.store.redis.connection import Unavailable


class Killed(BaseException):
    pass


@contextlib.contextmanager
def before_step(number, action, store):
    """A step is a call to Redis or to the archive. Yields a list of those that were reached."""
    steps = []

    def counted(call):
        def step(*arguments, **options):
            if threading.current_thread().name != "redis-watch":  # which calls at any moment
                steps.append(call)
                if len(steps) == number:
                    action()
            return call(*arguments, **options)

        return step

    with pytest.MonkeyPatch.context() as patch, contextlib.suppress(Killed):
        for owner, name in (store.redis, "command"), *((obstore, n) for n in ("put", "delete")):
            patch.setattr(owner, name, counted(getattr(owner, name)))
        yield steps


def die():
    raise Killed


def work(store, table):
    """As a worker would, once every lease has ended."""
    for kind, handle in (PACKS, packing.pack), (ARCHIVES, packing.archive):
        for job in lease(store, kind, table.id, now() + 3_600_000):
            handle(store, job)


def finish(site, table):
    for _ in range(2):
        for kind in PACKS, ARCHIVES:
            site.redis.client.zadd(queue_of(kind, table.id), {table.id: 1}, xx=True)
        work(site.engine, table)
    assert site.jobs(PACKS, table.id) == site.jobs(ARCHIVES, table.id) == {}


def each_step(site, action, prepare=lambda table: None):
    """Yield a game for each step of the work, with its log, after `action` came before the step."""
    store = site.store()
    for number in itertools.count(1):
        table = aborted(site.api)
        raws = site.redis.client.lrange(KEYS.of_game(table.id).log, 0, -1)
        prepare(table)
        with before_step(number, lambda table=table: action(table), store) as steps:
            work(store, table)
        if len(steps) < number:
            assert number > 5
            return
        yield table, raws


def assert_gone(site, table):
    finish(site, table)
    assert not site.place.holds(table.id)
    assert table.id not in everything(site.redis.client)


@pytest.mark.full
def test_kills_while_it_is_first_marked_leave_one_mark(tmp_path, running):
    site = running(Site(tmp_path, Folder(tmp_path / "archive")))
    for table, raws in each_step(site, lambda table: die()):
        assert site.engine.log.entries(table.id, 0, 99) == raws

    assert sum(not name.endswith(".xz") for name in site.place.objects()) == 1


def test_after_a_kill_another_worker_archives_the_game(site):
    site.archived()
    for table, raws in each_step(site, lambda table: die()):
        finish(site, table)

        assert site.is_archived(table)
        assert site.engine.log.entries(table.id, 0, 99) == raws


def test_a_deletion_at_any_step_leaves_nothing(site):
    for table, _ in each_step(site, lambda table: retention.delete(site.engine, table.id)):
        assert_gone(site, table)


def test_a_deletion_after_a_kill_leaves_nothing(site):
    for table, _ in each_step(site, lambda table: die()):
        retention.delete(site.engine, table.id)
        assert_gone(site, table)


def test_a_kill_in_the_removal_of_an_object_leaves_nothing(site):
    def archive_and_delete(table):
        finish(site, table)
        retention.delete(site.engine, table.id)

    for table, _ in each_step(site, lambda table: die(), archive_and_delete):
        assert_gone(site, table)


def test_a_rematch_at_any_step_is_kept(site):
    for table, raws in each_step(site, lambda table: table.send(0, "rematch")):
        finish(site, table)

        assert site.is_archived(table)
        *before, offer = site.engine.log.entries(table.id, 0, 99)
        assert (before, b"rematch_offered" in offer) == (raws, True)


def test_redis_keeps_the_pack_if_the_archive_gives_back_something_else(site, monkeypatch):
    site.archived()
    table, put = aborted(site.api), obstore.put
    with monkeypatch.context() as patch:
        patch.setattr(obstore, "put", lambda store, name, data: put(store, name, data[:-1]))
        patch.setattr(packing, "AFTER_FAILURE_SECONDS", 0)
        with pytest.raises(Unavailable, match="did not give back"):
            work(site.engine, table)
    assert not site.is_archived(table)

    finish(site, table)

    assert site.store().games.load(table.id).game.result


@pytest.mark.parametrize("site", ["folder"], indirect=True)
def test_the_file_and_its_folders_are_flushed_before_redis_lets_go(site, monkeypatch):
    table, fsync, flushed = aborted(site.api), os.fsync, set()
    path = archived_path(site.place.path, table.id)
    path.parent.mkdir(parents=True, exist_ok=True)
    Path(f"{path}#1").write_bytes(b"what a kill in the middle of a write leaves")

    def noting(descriptor):
        assert not site.is_archived(table)
        flushed.add(os.fstat(descriptor).st_ino)
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", noting)
    finish(site, table)

    assert flushed >= {each.stat().st_ino for each in (path, *path.parents[:4])}
    assert list(path.parent.glob(f"{table.id}*")) == [path]
