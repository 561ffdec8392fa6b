"""Sources and the baseline, in the forms that people save them in."""

from tests.harness.checking.shop import CLOCK

BASELINE = ".claude/harness-baseline.txt"
ENTRY = "domain-clock com.acme.order.domain.Order java.lang.System.currentTimeMillis"


def test_a_file_in_utf_16_is_named_as_not_checked(shop):
    rule = '[[custom_rules]]\nid = "no-drop"\nmessage = "No."\nregex = "DROP"\npaths = ["db/*"]\n'
    name, source = shop.path("order.domain.Sale"), shop.java("order.domain.Sale", CLOCK)
    shop.write({".claude/harness.toml": rule, "db/a.sql": "DROP".encode("utf-16")})
    shop.write({"db/a.jpg": b"\xff\xd8\xff\xe0\0\x10JFIF"})

    assert "is not UTF-8" in shop.after_edit(name, source.encode("utf-16")).notice
    done = shop.harness("check")
    assert (done.returncode, done.stderr.count("was not checked: it is not UTF-8")) == (2, 2)
    assert "db/a.sql: it is not UTF-8" in shop.harness("tags").stderr


def test_the_baseline_keeps_its_bytes(shop):
    theirs = b"\xef\xbb\xbf# caf\xe9\r\n" + ENTRY.encode() + b"\r\n"
    shop.add("order.domain.Order", CLOCK).write({BASELINE: theirs + b"domain-clock a.Gone x\r\n"})
    assert "1 fixed" in shop.harness("baseline").stdout
    assert (shop / BASELINE).read_bytes() == theirs


def test_a_baseline_in_utf_16_is_named(shop):
    shop.add("order.domain.Order", CLOCK).write({BASELINE: ENTRY.encode("utf-16")})
    assert "harness-baseline.txt is not UTF-8" in shop.harness("check").stderr
