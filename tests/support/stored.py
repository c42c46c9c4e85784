"""Looking at what is stored, without the service's own readers."""

import lzma

from three58.store import keys
from three58.store.keys import Keys
from three58.store.packs.pack import Pack, digest_of

KEYS = Keys("358")


def queue_of(kind, game_id):
    return KEYS.beside(game_id, keys.queue(kind))


def game_ids(primaries):
    headers = (key for each in primaries for key in each.scan_iter("358:*:game:" + "?" * 22, 1000))
    return {key.decode().rpartition(":")[2] for key in headers}


def read_logs(primaries, archive=None):
    """Every game's entries. `archive` is the folder of any that are archived."""
    return {
        game_id: _read_log(primary, game_id, archive)
        for primary in primaries
        for game_id in game_ids([primary])
    }


def is_packed(client, game_id):
    return bool(client.hexists(KEYS.of_game(game_id).header, "pack"))


def is_archived(client, game_id):
    return is_packed(client, game_id) and not client.exists(KEYS.of_game(game_id).pack)


def archived_path(archive, game_id):
    return archive / "358" / game_id[:2] / game_id[2:4] / f"{game_id}.xz"


def outdate_snapshots(client, archive, game_id):
    """Rename an archived game's snapshots, as if a release with another shape had taken them."""
    path, own = archived_path(archive, game_id), KEYS.of_game(game_id)
    entries, snapshots = Pack.decompress(data := path.read_bytes(), digest_of(data))
    data = Pack(entries, {f"old{name}": each for name, each in snapshots.items()}).compress()
    path.write_bytes(data)
    client.hset(own.header, "pack", digest_of(data))
    client.delete(own.snapshots)


def _read_log(primary, game_id, archive):
    """In one transaction, since the game may be packed meanwhile."""
    own = KEYS.of_game(game_id)
    reads = primary.pipeline().hexists(own.header, "pack").hgetall(own.pack).lrange(own.log, 0, -1)
    packed, pieces, raws = reads.execute()
    if not packed:
        return raws
    data = joined(pieces) or archived_path(archive, game_id).read_bytes()
    return lzma.decompress(data).split(b"\n")[1:] + raws


def joined(pieces):
    return b"".join(pieces[number] for number in sorted(pieces, key=int))


def everything(client):
    """Every key and value as text, with packs unpacked."""
    found = []
    for key in client.scan_iter(count=1_000):
        match client.type(key):
            case b"list":
                values = client.lrange(key, 0, -1)
            case b"zset":
                values = client.zrange(key, 0, -1)
            case b"hash" if key.endswith(b":pack"):
                pack = joined(client.hgetall(key))  # empty if a worker has just archived it
                values = [pack and lzma.decompress(pack)]
            case b"hash":
                values = [word for field in client.hgetall(key).items() for word in field]
            case _:
                values = [client.get(key) or b""]
        found += [key, *values]
    return b"\n".join(found).decode(errors="replace")
