import stat
import sys

import pytest

from spite_tui.files import replacing

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX")


def test_a_write_that_fails_leaves_the_old_file_and_nothing_else(tmp_path):
    file = tmp_path / "kept"
    file.write_bytes(b"old")
    with pytest.raises(OSError, match="full"), replacing(file) as stream:  # noqa: PT012
        stream.write(b"half")
        raise OSError("full")
    assert list(tmp_path.iterdir()) == [file]
    assert file.read_bytes() == b"old"


def test_two_writers_do_not_mix(tmp_path):
    file = tmp_path / "shared"
    with replacing(file) as slow:
        slow.write(b"slow")
        with replacing(file) as quick:
            quick.write(b"quick and long")
    assert file.read_bytes() == b"slow"


@posix
def test_the_file_and_its_new_folders_are_for_their_owner_alone(tmp_path):
    file = tmp_path / "home/hosting/key"
    with replacing(file) as stream:
        stream.write(b"secret")
    modes = [stat.S_IMODE(path.stat().st_mode) for path in (file, *file.parents[:2])]
    assert modes == [0o600, 0o700, 0o700]


@posix
def test_a_link_stays_a_link(tmp_path):
    link = tmp_path / "link"
    link.symlink_to(tmp_path / "target")
    with replacing(link) as stream:
        stream.write(b"new")
    assert link.is_symlink()
    assert (tmp_path / "target").read_bytes() == b"new"
