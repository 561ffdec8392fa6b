"""Copier's failures, as a person should see them."""

import errno
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from copier.errors import CopierError, DirtyLocalWarning, InteractiveSessionError, TaskError
from plumbum import ProcessExecutionError
from yaml.reader import ReaderError

from runtime.errors import HarnessError
from runtime.files import NOT_UTF_8
from scaffolder.origin import storable


@contextmanager
def explained() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", DirtyLocalWarning)
            yield
    except KeyboardInterrupt:
        raise
    except TaskError as error:
        # The task has already said why.
        raise SystemExit(error.returncode) from None
    except InteractiveSessionError:
        raise HarnessError("the questions need a terminal. Pass --defaults to ask none.") from None
    except ProcessExecutionError as error:
        reason = " ".join(storable(word) if "://" in word else word for word in error.stderr.split())
        raise HarnessError(f"git failed: {reason}") from None
    except OSError as error:
        if error.errno not in (errno.EACCES, errno.EROFS):
            raise
        remedy = "If that is Copier's cache, set COPIER_CACHE_DIR to a folder that you can write to."
        raise HarnessError(f"{error}\n{remedy}") from None
    except ReaderError as error:
        raise HarnessError(f"{error.name} {NOT_UTF_8}") from None
    except (CopierError, ValueError) as error:
        raise HarnessError(str(getattr(error, "message", error))) from None
