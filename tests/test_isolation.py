import subprocess
import sys


def test_a_program_that_a_test_starts_would_listen_on_the_loopback_alone():
    program = (
        "from spite_tui.server.addresses import default_addresses, interfaces\n"
        "print(interfaces(), *default_addresses(interfaces()))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[] 127.0.0.1\n"
