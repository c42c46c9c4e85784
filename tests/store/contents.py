"""All that a Redis holds, for a test to search."""

import lzma


def everything(client):
    """Every key and value as text, with archives unpacked."""
    found = []
    for key in client.scan_iter():
        match client.type(key):
            case b"list":
                values = client.lrange(key, 0, -1)
            case b"zset":
                values = client.zrange(key, 0, -1)
            case b"hash":
                values = _unpacked(client.hgetall(key))
            case _:
                values = [client.get(key) or b""]
        found += [key, *values]
    return b"\n".join(found).decode()


def _unpacked(notes):
    pieces = []
    while piece := notes.pop(b"packed:%d" % len(pieces), None):
        pieces.append(piece)
    return [*notes, *notes.values(), lzma.decompress(b"".join(pieces)) if pieces else b""]
