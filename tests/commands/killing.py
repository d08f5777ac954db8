"""Runs commands in real processes, each of which gets SIGKILL at a chosen point.

A point is the moment before a change to a file in the test's folder, or before SQL of a given kind. The processes
are forked from one that has loaded Django, since starting afresh would cost a second for each point.
"""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from tests.program import ROOT, process_options

FILE_CHANGES = {"os.mkdir", "os.rename", "os.remove", "os.rmdir", "sqlite3.connect"}
NO_SQL = "(?!)"


@contextmanager
def killing(folder, **variables):
    """Gives a function that runs a command for the site in `folder`, and says whether it was killed."""
    options = process_options(folder, PYTHONPATH=str(ROOT), **variables)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-m", __name__], **pipes, **options) as parent:

        def run(*arguments, at=None, sql=NO_SQL, files=True):
            print(json.dumps([list(map(str, arguments)), at, sql, files]), file=parent.stdin, flush=True)
            status = int(parent.stdout.readline())
            assert status in (0, -signal.SIGKILL)
            return status != 0

        yield run


def die_at(point, sql, files):
    from django.db.backends.signals import connection_created

    points = count(1)

    def reach():
        if next(points) == point:
            os.kill(os.getpid(), signal.SIGKILL)

    def watch_files(event, values):
        changes = event in FILE_CHANGES or (event == "open" and values[2] & os.O_CREAT)
        if files and changes and Path(str(values[0])).absolute().is_relative_to(Path.cwd()):
            reach()

    def watch_sql(execute, statement, *rest):
        if re.match(sql, statement):
            reach()
        return execute(statement, *rest)

    def watch_connection(connection, **kwargs):
        connection.execute_wrappers[:] = [watch_sql]

    sys.addaudithook(watch_files)
    connection_created.connect(watch_connection, weak=False)


def fork_for_each_command():
    import django
    from django.core import checks

    from campaign.site import cli

    os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.site.settings"
    django.setup()
    checks.run_checks(tags=[checks.Tags.urls])
    for line in sys.stdin:
        arguments, *point = json.loads(line)
        if not (child := os.fork()):
            sys.stdout = sys.stderr
            sys.argv[1:] = arguments
            die_at(*point)
            cli.main()
            os._exit(0)
        print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)


if __name__ == "__main__":
    fork_for_each_command()
