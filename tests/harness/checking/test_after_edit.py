import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from runtime.index import headers
from runtime.workspace import Workspace
from tests.harness.checking.shop import CLOCK

INTERNAL = "@AggregateInternal"


def uses_line(shop):
    return shop.edit("billing.domain.Invoice", "Line line;", imports=["order.domain.Line"])


@pytest.fixture
def aggregate(shop):
    root = "public static Order place() { return null; }"
    return shop.add("order.domain.Order", root, marker="@AggregateRoot").add("order.domain.Line")


def test_a_finding_blocks_with_place_rule_problem_and_fix_and_a_clean_edit_is_silent(shop):
    told = shop.edit("order.domain.Order", CLOCK).block
    assert f"{shop.path('order.domain.Order')}:4:25: error [domain-clock]" in told
    assert "Why: " in told
    assert "Fix: " in told
    assert shop.edit("order.domain.Order", "int total;").silent


def test_a_warning_is_context(shop):
    answer = shop.configure('[severity]\ndomain-clock = "warn"').edit("order.domain.Order", CLOCK)
    assert "warning [domain-clock]" in answer.context
    assert not answer.block


def test_files_out_of_scope_are_left_alone(shop):
    shop.configure('exclude = ["**/legacy/**"]')
    for folder in ("src/test/java", "scratch/src/main/java", "legacy/src/main/java", "build/src-gen"):
        assert shop.after_edit(f"{folder}/Order.java", shop.java("order.domain.Order", CLOCK)).silent


def test_a_long_message_says_how_many_findings_it_left_out(shop):
    told = shop.edit("order.domain.Order", "\n".join(CLOCK.replace("now", f"n{n}") for n in range(200))).block
    assert len(told) < 6500
    assert f"{200 - told.count('[domain-clock]')} more findings left out" in told


def test_a_file_past_the_limit_is_named_as_unchecked(shop):
    answer = shop.edit("order.domain.Order", CLOCK + " " * 2_000_000)
    assert "Order.java was not checked: it is larger than 2 MB" in answer.context
    assert answer.notice
    assert shop.harness("check").returncode == 2


@pytest.mark.parametrize("worker", ["0", "1"])
def test_other_files_are_read_as_they_are_now(aggregate, worker):
    shop = aggregate
    shop.env |= {"HARNESS_WORKER": worker, "HARNESS_WORKER_IDLE": "2"}
    line = shop / shop.path("order.domain.Line")
    shop.add("order.domain.Line", marker=" " * len(INTERNAL))
    assert uses_line(shop).silent

    was = line.stat()
    shop.add("order.domain.Line", marker=INTERNAL)
    os.utime(line, ns=(was.st_atime_ns, was.st_mtime_ns))
    assert "[aggregate-boundary]" in uses_line(shop).block

    line.unlink()
    assert uses_line(shop).silent

    shop.write({"new/src/main/kotlin/Parts.kt": f"package com.acme.order.domain\n{INTERNAL} class Line\n"})
    assert "[aggregate-boundary]" in uses_line(shop).block


def test_a_type_that_git_ignores_causes_no_finding(aggregate):
    assert uses_line(aggregate).silent
    aggregate.write({".gitignore": "Extra.java\n"}).add("order.domain.Extra", marker=INTERNAL)
    assert aggregate.edit("billing.domain.Invoice", "Extra extra;", imports=["order.domain.*"]).silent


def test_a_damaged_or_unwritable_cache_changes_no_answer(aggregate):
    shop = aggregate.add("order.domain.Line", marker=INTERNAL)
    told, found = uses_line(shop).block, shop.findings()
    cache = Workspace.open(shop.root, shop.env).cache
    files = [cache / "survey", cache / "ddd-results", *(cache / "facts").iterdir()]
    for damage in (lambda data: data[: len(data) // 2], lambda data: data.replace(b"Internal", b"Interval")):
        for path in files:
            path.write_bytes(damage(path.read_bytes()))
        assert (uses_line(shop).block, shop.findings()) == (told, found)
    for path in files:
        path.unlink()
        path.mkdir()
    assert (uses_line(shop).block, shop.findings()) == (told, found)
    assert ("aggregate-boundary", "Invoice.java") in found


def test_parallel_hooks_on_an_empty_cache_agree(shop):
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda number: shop.edit(f"order.domain.T{number}", CLOCK), range(5)))
    assert all("[domain-clock]" in answer.block and not answer.notice for answer in answers)


def test_cached_facts_die_with_the_code_that_made_them(shop):
    assert shop.add("order.domain.Order", CLOCK).findings()
    with (shop / ".claude/hooks/runtime/source/__init__.py").open("a") as code:
        code.write("\n_parse = parse\nparse = lambda *given: _parse(*given)._replace(generated=True)\n")
    assert shop.findings() == []


def test_a_source_as_people_save_it(shop_at, tmp_path):
    shop = shop_at(tmp_path / "주문 [a] b")
    text = shop.java("order.domain.Order", CLOCK).replace("\n", "\r\n").encode()
    saved = b"\xef\xbb\xbf/* package other; caf\xe9 */ " + text
    assert "Order.java:4:25:" in shop.after_edit(shop.path("order.domain.Order"), saved).block


@pytest.mark.parametrize(
    ("name", "text", "package", "declared"),
    [
        ("A.java", "// package x;\npackage a /* b */ . c;\nclass /* d */ B {}", "a.c", "B"),
        ("A.java", 'import a.B;\nrecord C() { String s = "package x"; }', "", "C"),
        ("package-info.java", '@Doc("package x") package a.b;', "a.b", "package-info"),
        ("my-utils.kt", "package a.`in`.b\n\nfun f() {}", "a.in.b", "My_utilsKt"),
        ("2fa$.kt", "package a\nfun f() {}", "a", "_2fa$Kt"),
        ("u.kt", '@file:JvmName("Tools")\npackage a\nfun f() {}', "a", "Tools"),
    ],
)
def test_headers(name, text, package, declared):
    header = headers.read(name, text)
    assert header.package == package
    assert declared in header.names


def test_a_factory_that_the_shell_wrote_in_a_sub_package_counts(shop):
    def edit_the_root():
        return shop.edit("order.domain.Order", marker="@AggregateRoot")

    assert "[aggregate-factory]" in edit_the_root().block
    shop.add("order.domain.making.OrderFactory")
    assert edit_the_root().silent


def test_a_second_repository_is_found_without_a_look_at_the_whole_project(aggregate):
    def write_repository(package):
        name = f"{package}.domain.OrderRepository"
        text = aggregate.java(name, imports=["order.domain.Order", "not.written.Yet"])
        return aggregate.after_edit(aggregate.path(name), text.replace(" class ", " interface "))

    assert write_repository("billing").silent
    aggregate.add("far.domain.Away")
    assert "[repository-per-aggregate]" in write_repository("shipping").block
    assert b"Away" not in (Workspace.open(aggregate.root, aggregate.env).cache / "survey").read_bytes()


def test_facts_of_deleted_files_and_dormant_projects_are_dropped(shop):
    shop.findings()
    cache = Workspace.open(shop.root, shop.env).cache
    dormant = shutil.copytree(cache, cache.with_name(f"{cache.name}-dormant"))
    recent = shutil.copytree(cache, cache.with_name(f"{cache.name}-recent"))
    os.utime(dormant / "survey", (0, 0))
    (shop / shop.path("order.infra.Table")).unlink()
    shop.findings()
    assert [len(os.listdir(each / "facts")) for each in (cache, dormant, recent)] == [1, 0, 2]
