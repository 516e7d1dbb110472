"""Work in another process, which can be killed or lose its privileges.

Each is forked from a server without threads that has loaded mpstore, so that it starts at once.
"""

import multiprocessing
import os
import resource
import sys

import cloudpickle
import pytest

from mpstore import Refusal
from mpstore.database import connection, migrate

needs_posix = pytest.mark.skipif(os.name != "posix", reason="it needs POSIX processes")
_NOBODY = 65534


def start(work, *arguments, pipes=()):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["children", "rehearsal", "psycopg"])
    for name, module in list(sys.modules.items()):
        if name.rpartition(".")[2].startswith("test_"):  # no other process can import these
            cloudpickle.register_pickle_by_value(module)
    release = migrate.files("mpstore.migrations"), connection.REVISION
    pickled = cloudpickle.dumps((release, work, arguments))
    process = context.Process(target=_run, args=[pickled, *pipes])
    process.start()
    return process


def _run(pickled, *pipes):
    (scripts, connection.REVISION), work, arguments = cloudpickle.loads(pickled)
    migrate.files = lambda package: scripts
    work(*arguments, *pipes)


def refusal_in_child(limit, work):
    """The message with which `work` is refused, in a process that `limit` has restricted."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    with receiver, sender:
        process = start(_send_refusal, limit, work, pipes=[sender])
        process.join()
        assert process.exitcode == 0
        return receiver.recv()


def _send_refusal(limit, work, sender):
    limit()
    with pytest.raises(Refusal) as refusal:
        work()
    sender.send(str(refusal.value))


def become(account):
    os.setgroups([])
    os.setgid(account)
    os.setuid(account)


def unprivileged():
    """File permissions do not bind root."""
    if os.geteuid() == 0:
        become(_NOBODY)


def room_for(size):
    """No file can grow past this size, as on a full disk."""
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
