"""The errors that users are meant to see."""

import errno


class KgError(Exception):
    """A failure whose message names the file, the place, the cause and the way out."""


class OptionError(KgError):
    """An option that would be wrong for any graph."""


_WAYS_OUT = {
    errno.ENOSPC: "Free some space and run the command again.",
    errno.EDQUOT: "Free some space and run the command again.",
    errno.EFBIG: "Lift the limit on file size, or use another disk.",
    errno.EACCES: "Check its permissions, or use another place.",
    errno.EPERM: "Check its permissions, or use another place.",
    errno.EROFS: "Use a place that can be written to.",
    errno.ENOENT: "Check the path.",
}


def explained(error: OSError, place: object = None) -> KgError:
    """Returns a refusal by the operating system as a `KgError`."""
    place = place or error.filename
    cause = (error.strerror or str(error)).rstrip(".")
    message = f"{place}: {cause}." if place else f"{cause}."
    return KgError(f"{message} {_WAYS_OUT.get(error.errno or 0, '')}".rstrip())


def failed_write(folder: object, cause: object) -> KgError:
    """Returns the error for a failed write that a library reports with no error number."""
    return KgError(
        f"{folder} cannot be written to ({cause}). The disk may be full. "
        "Nothing is lost: free some space and run the command again."
    )
