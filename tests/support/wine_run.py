"""The steps of scripts/wine, which need the libraries of `.venv`."""

import signal
import subprocess
import sys

from tooling.environment import ROOT, SetUpError, say
from tooling.progress import showing
from tooling.wheels import windows_wheel
from tooling.windows_zip import windows_zip
from tooling.wine_suite import run_suite
from wine_zip import try_zip

DOWNLOADS = ROOT / "build" / "wine" / "downloads"


def main(arguments: list[str]) -> int:
    with showing("building the wheel for Windows"):
        wheel = windows_wheel(DOWNLOADS)
    code = 0 if arguments == ["--only-zip"] else run_suite(wheel, arguments)
    if not any((ROOT / argument.split("::")[0]).exists() for argument in arguments if argument):
        with showing("building the zip for Windows"):
            archive = windows_zip(wheel, DOWNLOADS)
        try_zip(archive)
    return code


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that Wine is ended too.
    try:
        sys.exit(main(sys.argv[1:]))
    except (SetUpError, OSError, subprocess.CalledProcessError) as error:
        say(str(error))
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
