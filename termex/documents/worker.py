"""The far end of the pool: a process that takes a job, then answers its tasks one by one."""

import os
import pickle
import signal
import sys

GREETING = b"termex worker "


def serve() -> None:
    """Answer until standard input closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles Ctrl-C.
    requests = sys.stdin.buffer
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not land among the replies.
    # On Windows the process that the parent started may be only a launcher, so give the real ID.
    replies.write(b"\n%b%d\n" % (GREETING, os.getpid()))
    replies.flush()
    try:
        job, failure = pickle.load(requests), None
    except Exception as error:
        job, failure = None, repr(error)
    replies.write(pickle.dumps(failure))
    replies.flush()
    while job is not None and requests.peek(1):
        for task in pickle.load(requests):
            # One reply a task, so that the parent knows which task a crash belongs to.
            replies.write(pickle.dumps(job(task), pickle.HIGHEST_PROTOCOL))
            replies.flush()
