import stat

from runtime.files import write_atomically


def test_a_rewritten_file_keeps_its_mode_and_a_link_to_it_stays_one(project):
    (project.write({"private.json": "old"}) / "private.json").chmod(0o600)
    (project / "link.json").symlink_to("private.json")
    write_atomically(project / "link.json", b"new")
    assert project.snapshot() == {"private.json": b"new", "link.json": b"new"}
    assert stat.S_IMODE((project / "private.json").stat().st_mode) == 0o600
