"""The program that the runner starts. It sets the limits, and then calls the job."""

import json
import pkgutil
import sys
from pathlib import Path

from classroom.running import inside
from classroom.running.watchdog import watchdog

if __name__ == "__main__":
    job, file, arguments, megabytes, stop_file = json.loads(sys.argv[1])
    sys.argv = [file]
    inside.connect()
    watchdog.start(Path(file), megabytes, Path(stop_file))
    inside.then_finish(lambda: pkgutil.resolve_name(job)(Path(file), *arguments))
