"""Work in a forked process: it starts at once, and can be killed or lose its privileges."""

import multiprocessing
import os
import resource

import pytest

from mpstore import Refusal

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="it needs fork()")
_NOBODY = 65534


def start(work, *arguments):
    process = multiprocessing.get_context("fork").Process(target=work, args=arguments)
    process.start()
    return process


def refusal_in_child(limit, work):
    """The message with which `work` is refused, in a process that `limit` has restricted."""
    receiver, sender = multiprocessing.Pipe(duplex=False)

    def child():
        limit()
        with pytest.raises(Refusal) as refusal:
            work()
        sender.send(str(refusal.value))

    process = start(child)
    process.join()
    assert process.exitcode == 0
    return receiver.recv()


def unprivileged():
    """File permissions do not bind root."""
    if os.geteuid() == 0:
        os.setgid(_NOBODY)
        os.setuid(_NOBODY)


def room_for(size):
    """No file can grow past this size, as on a full disk."""
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
