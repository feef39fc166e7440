"""The program that the runner starts. It sets the limits, and then calls the job."""

import json
import pkgutil
import sys
from pathlib import Path

from classroom.running import inside
from classroom.running.confining import confine
from classroom.running.messages import STOP_FILE
from classroom.running.watchdog import watchdog

if __name__ == "__main__":
    job, file, arguments, megabytes, folder, is_confined = json.loads(sys.argv[1])
    sys.argv = [file]
    if is_confined:
        confine(Path(folder))
    inside.connect()
    watchdog.start(Path(file), megabytes, Path(folder, STOP_FILE))
    inside.then_finish(lambda: pkgutil.resolve_name(job)(Path(file), *arguments))
