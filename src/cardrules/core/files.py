"""Writing a file so that nothing is lost."""

import errno
import os
import stat
from contextlib import suppress
from functools import partial
from typing import Final

OWNER_ONLY: Final = 0o600  # for a file that names hidden cards


def write_in_one_step(path: str, content: bytes, *, private: bool = False) -> None:
    """Write a file, or replace the one that is there. A failure leaves that one as it was.

    Only its owner can read a `private` file. Any other keeps the permissions that it had.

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
        opener = partial(os.open, mode=OWNER_ONLY if private else 0o666)
        with open(draft, "xb", opener=opener) as file:
            if mode is not None and not private:
                os.chmod(draft, mode)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, real)
    finally:
        with suppress(OSError):
            os.remove(draft)
