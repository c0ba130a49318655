"""The far end of the pool: a process that takes a job, then answers its tasks one by one."""

import gc
import os
import pickle
import signal

GREETING = b"termex worker "
_GRACE_SECONDS, _DAY = 5, 86400


def serve(timeout: float) -> None:
    """Answer until standard input closes."""
    gc.set_threshold(100_000)  # Readers make many objects and few cycles.
    # The parent stops a task that hangs. The alarm is for when the parent was killed first.
    alarm = getattr(signal, "alarm", lambda seconds: 0)
    patience = int(timeout) + _GRACE_SECONDS if timeout < _DAY else 0
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent handles Ctrl-C.
    requests = os.fdopen(0, "rb")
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
            alarm(patience)
            reply = pickle.dumps(job(task), pickle.HIGHEST_PROTOCOL)
            alarm(0)
            # One reply a task, so that the parent knows which task a crash belongs to.
            replies.write(reply)
            replies.flush()
