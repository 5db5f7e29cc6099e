"""A match opponent that wraps the engine and injects one fault. Arguments: engine, fault, state directory.
It logs every `setoption` there.

Most faults occur at the third `go` of the first process that receives one.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

engine, fault, state_directory = sys.argv[1:]
# In seconds. It exceeds every timeout in the tests.
HANG_DURATION = 600
SEARCH_FAULTS = ("hangs", "streams info", "ignores go", "crashes", "crashes with child")


def claim_fault():
    """Returns True only for the first call in all processes."""
    marker = Path(state_directory, "failed")
    is_first = not marker.exists()
    marker.touch()
    return is_first


def hang():
    Path(state_directory, "pid").write_text(str(os.getpid()))
    for _ in range(HANG_DURATION * 10):
        if fault == "streams info":
            print("info depth 1", flush=True)
        time.sleep(0.1)


# The match's own handshake precedes the launch by the proxy, and must succeed.
if fault == "crashes at launch" and "AJEDRECISTA_PROXY" in os.environ and claim_fault():
    sys.exit(1)
process = subprocess.Popen([engine], stdin=subprocess.PIPE, text=True, bufsize=1)
search_count = 0
for line in sys.stdin:
    if line.startswith("setoption"):
        with Path(state_directory, "options").open("a") as log:
            log.write(line)
    is_search = line.startswith("go")
    search_count += is_search
    if is_search and fault == "crashes at first go":
        sys.exit(1)
    if is_search and search_count == 3 and fault in SEARCH_FAULTS and claim_fault():
        if fault == "crashes with child":
            subprocess.Popen([sys.executable, "-c", f"import time; time.sleep({HANG_DURATION})"])
        if fault in ("crashes", "crashes with child"):
            sys.exit(1)
        if fault == "ignores go":
            continue
        hang()
    if line.startswith("isready") and fault == "ignores isready" and search_count == 2 and claim_fault():
        hang()
    process.stdin.write(line)
    if line.startswith("quit"):
        break
