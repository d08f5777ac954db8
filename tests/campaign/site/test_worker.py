import subprocess
import sys

from tests.program import ROOT

# In a process of its own, since only a main thread takes signals.
BUSY_WORKER = """
import signal
from granian import loops
import campaign.site.hosting.worker

loop = loops.get("auto")
loop.add_signal_handler(signal.SIGTERM, print, "told to stop")
for _ in range(20_000):
    loop.call_soon_threadsafe(int)
signal.raise_signal(signal.SIGTERM)
loop.call_later(0.1, loop.stop)
loop.run_forever()
"""


def test_a_worker_hears_the_signal_to_stop_while_the_pipe_that_wakes_its_loop_is_full():
    worker = subprocess.run([sys.executable, "-c", BUSY_WORKER], cwd=ROOT, capture_output=True, text=True, check=True)
    assert (worker.stdout, worker.stderr) == ("told to stop\n", "")
