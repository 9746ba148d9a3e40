import subprocess
import sys


def test_a_program_that_a_test_starts_finds_no_network_to_listen_on():
    program = "from spite_tui.server.addresses import interfaces; print(interfaces())"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"
