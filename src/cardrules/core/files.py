"""Writing a file so that nothing is lost."""

import errno
import os
import stat
from contextlib import suppress


def write_in_one_step(path: str, content: bytes) -> None:
    """Write a file, or replace the one that is there. A failure leaves that one as it was.

    Raises:
        OSError: The file cannot be written. Its `strerror` says why.
    """
    real = os.path.realpath(path)
    mode = stat.S_IMODE(os.stat(real).st_mode) if os.path.exists(real) else None
    # POSIX would replace a read-only file, and Windows would not. Root may write to any file, so
    # the mode is checked as well as the permission.
    if mode is not None and not (mode & 0o222 and os.access(real, os.W_OK)):
        raise PermissionError(errno.EACCES, "it is read-only, so give another file to write")
    draft = os.path.join(os.path.dirname(real), f".cardrules-{os.urandom(8).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if mode is not None:
                os.chmod(draft, mode)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, real)
    finally:
        with suppress(OSError):
            os.remove(draft)
