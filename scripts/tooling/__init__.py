"""What the scripts share. Any Python must be able to read this file, to hear it is too old."""

import sys

if sys.version_info < (3, 11):  # noqa: UP036
    sys.stderr.write(
        "Kibitz needs Python 3.11 or later, but this is Python " + sys.version.split()[0] + ".\n"
        "Start the script with a newer one, such as: python3.11 " + sys.argv[0] + "\n"
    )
    sys.exit(2)
