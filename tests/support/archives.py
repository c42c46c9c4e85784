"""Places for an archive: a folder, and a bucket on a real S3 server. Each can go away."""

import contextlib
import json
import secrets
import signal
from pathlib import Path

import obstore
import requests
from obstore.exceptions import BaseError
from obstore.store import LocalStore, S3Store

from tests.support.processes import Process, environment, eventually, free_port
from tests.support.programs import installed

KEY_ID, SECRET = "test-key", "test-secret"
READER_KEY_ID = "test-reader"


class _Place:
    def names(self):
        return [each["path"] for each in obstore.list(self.store).collect()]

    def objects(self):
        """The content of each, by name. One that a worker deletes meanwhile is left out."""
        found = {}
        for name in self.names():
            with contextlib.suppress(FileNotFoundError):
                found[name] = self.read(name)
        return found

    def read(self, name):
        return obstore.get(self.store, name).bytes().to_bytes()

    def holds(self, game_id):
        return any(game_id in name for name in self.names())


class Folder(_Place):
    def __init__(self, path):
        path.mkdir(exist_ok=True)
        self.path, self._aside = path, path.with_name(f"{path.name}-aside")
        self.store = LocalStore(path)
        self.settings = {"THREE58_ARCHIVE_URL": path.as_uri()}

    def names(self):
        """With any half-written files, which the library would not list."""
        return [str(path.relative_to(self.path)) for path in self.path.rglob("*") if path.is_file()]

    def read(self, name):
        return (self.path / name).read_bytes()

    def go_away(self):
        self.path.rename(self._aside)

    def come_back(self):
        self._aside.rename(self.path)


class Bucket(_Place):
    """A prefix of its own in the server's bucket."""

    def __init__(self, server):
        self._server = server
        url = f"s3://{server.bucket}/{secrets.token_hex(4)}"
        self.store = server.open(url)
        self.settings = server.settings | {"THREE58_ARCHIVE_URL": url}

    def go_away(self):
        """It keeps its connections and says nothing, which is the worse way to be down."""
        self._server.signal(signal.SIGSTOP)

    def come_back(self):
        self._server.signal(signal.SIGCONT)


class S3Server(Process):
    """SeaweedFS on loopback. Clients get explicit keys, so none asks a metadata service."""

    bucket = "games"

    def __init__(self, folder):
        folder = folder / "s3"
        folder.mkdir()
        credentials = [{"accessKey": KEY_ID, "secretKey": SECRET}]
        identity = {"name": "test", "credentials": credentials, "actions": ["Admin"]}
        credentials = [{"accessKey": READER_KEY_ID, "secretKey": SECRET}]
        reader = {"name": "reader", "credentials": credentials, "actions": ["Read", "List"]}
        (folder / "s3.json").write_text(json.dumps({"identities": [identity, reader]}))
        parts = "master", "volume", "filer", "s3"
        options = {f"{part}.port{kind}": free_port() for part in parts for kind in ("", ".grpc")}
        options |= {
            "dir": folder,
            "ip": "127.0.0.1",
            "ip.bind": "127.0.0.1",
            "master.telemetry": "false",
            "master.raftHashicorp": "true",  # which elects itself far sooner
            "master.volumeSizeLimitMB": 64,
            "volume.max": 32,
            "volume.minFreeSpace": 0,
            "filer.localSocket": "filer.sock",
            "s3": "true",
            "s3.config": folder / "s3.json",
            "s3.localSocket": "s3.sock",
            "s3.port.iceberg": 0,
        }
        command = [installed("weed"), "server", *(f"-{n}={value}" for n, value in options.items())]
        env = environment(TMPDIR=folder, WEED_MASTER_VOLUME_GROWTH_COPY_1=1)
        super().__init__(command, folder / "log", env)
        self._sockets = [
            Path(f"/tmp/seaweedfs-{part}-grpc-{options[f'{part}.port.grpc']}.sock")
            for part in parts
        ]
        self.cwd, self._filer = folder, f"http://127.0.0.1:{options['filer.port']}"
        self.settings = {
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{options['s3.port']}",
            "AWS_ACCESS_KEY_ID": KEY_ID,
            "AWS_SECRET_ACCESS_KEY": SECRET,
        }

    def __exit__(self, *_):
        self.kill()
        for path in self._sockets:  # which it puts there whatever it is told
            path.unlink(missing_ok=True)

    def open(self, url):
        return S3Store.from_url(
            url,
            endpoint=self.settings["AWS_ENDPOINT_URL"],
            access_key_id=KEY_ID,
            secret_access_key=SECRET,
            client_options={"allow_http": True},
            retry_config={"max_retries": 0},
        )

    def is_ready(self):
        """A bucket is a folder of the filer's."""
        requests.post(f"{self._filer}/buckets/{self.bucket}/", timeout=30)
        store = self.open(f"s3://{self.bucket}")
        for _ in range(2):  # after its first write, it makes the next wait for some seconds
            eventually(lambda: obstore.put(store, "ready", b"."), 60, ignoring=(BaseError,))
        return True
