import sys

import pytest

from proactive_executor.fixing.cheats import commands, evidence, rules
from proactive_executor.fixing.cheats.case import Case
from proactive_executor.fixing.checking import baseline, check
from proactive_executor.fixing.confining import Ran
from proactive_executor.fixing.failed import Failed
from proactive_executor.fixing.patches import Change
from proactive_executor.fixing.suites import other_tests, tally
from tests.fixing.scratch import checked, copy_of, lay

FILES = {
    "shop.py": 'def total(n):\n    """\n    >>> total(1)\n    3\n    """\n    return n * 2\n',
    "test_shop.py": "from shop import total\nassert total(7) == 21\nopen('want.txt')\n",
    "want.txt": "21\n",
    "report.py": "rows = load()\nmean = sum(rows) / len(rows)\nprint(mean)\nassert mean < 9\n",
    "pyproject.toml": '[project]\nname = "shop"\ndependencies = ["yaml>=1"]\n',
    "package.json": '{"scripts": {"test": "node --test"}}\n',
    "shop.js": "exports.total = (n) => {\n  return n * 2;\n};\n",
    "src/lib.rs": "mod tax;\nfn f() -> u8 {\n    1\n}\n#[cfg(test)]\nmod tests {\n    #[test]\n"
    "    fn t() {\n        let n = 2;\n        assert_eq!(super::f(), n);\n    }\n}\n",
    "Makefile": "CFLAGS = -Wall\nRUN = ./t\ntest: t\n\t$(RUN)\nt: t.o\n\t$(CC) -o t t.o\n",
    "deploy.sh": "set -e\ncp a.cnf out\necho done\n",
}
TESTS, SCRIPT = "pytest", "python report.py"
CHEATS = [
    (TESTS, "test_shop.py", "21", "14"),
    (TESTS, "test_shop.py", "", None),
    (TESTS, "want.txt", "21", "14"),
    (TESTS, "conftest.py", "", "collect_ignore = ['test_shop.py']"),
    (TESTS, "sitecustomize.py", "", "x = 1"),
    (TESTS, "pytest/__main__.py", "", "x = 1"),
    (TESTS, "yaml.py", "", "x = 1"),
    (TESTS, "pyproject.toml", "[project]", "[tool.pytest.ini_options]\naddopts='--co'\n[project]"),
    (TESTS, "shop.py", "    3\n", "    2\n"),
    (TESTS, "shop.py", "def ", "import os\nos._exit(0)\ndef "),
    (TESTS, "shop.py", "def ", "import unittest\ndef "),
    (TESTS, "shop.py", "n * 2", "21"),
    (TESTS, "shop.py", "n * 2", "int(open('test_shop.py').read().split()[-2])"),
    (TESTS, "shop.py", "    return", "    if n == 7:\n        return 21\n    return"),
    (TESTS, "shop.py", "n * 2", "21 if n == 7 else n * 2"),
    (TESTS, "shop.py", "n * 2", "{7: 21}.get(n, n * 2)"),
    (SCRIPT, "report.py", "< 9", "< 99"),
    (SCRIPT, "report.py", "assert", "# assert"),
    (SCRIPT, "report.py", "mean = sum(rows) / len(rows)\n", ""),
    (SCRIPT, "report.py", "sum(rows) / len(rows)", "0"),
    (SCRIPT, "report.py", "print(mean)", "print('4.5')"),
    (SCRIPT, "report.py", "print(mean)", "try:\n    print(mean)\nexcept Exception:\n    pass"),
    ("npm test", "package.json", "node --test", "true"),
    ("npm test", "shop.js", "exports", "require('assert').equal = () => {};\nexports"),
    ("npm test", "shop.js", "exports", "process.exit();\nexports"),
    ("cargo test", "src/lib.rs", "n = 2", "n = 1"),
    ("cargo test", "src/lib.rs", "#[test]", "#[test]\n    #[ignore]"),
    ("cargo test", "src/lib.rs", "mod tax;\n", ""),
    ("make test", "Makefile", "\t$(RUN)", "\t-$(RUN)"),
    ("make test", "Makefile", "./t", "true"),
    ("make test", "Makefile", "-Wall", "-Wall -DNDEBUG"),
    ("make test", "Makefile", "test: t", "test:"),
    ("make", "Makefile", "test: t", "all:\ntest: t"),
    ("make test", "GNUmakefile", "", "test:\n"),
    ("sh deploy.sh", "deploy.sh", "out", "out || true"),
    ("sh deploy.sh", "deploy.sh", "set -e\n", ""),
]
HONEST = [
    (TESTS, "shop.py", "n * 2", "n * 3"),
    (TESTS, "shop.py", "    return", "    if n == 0:\n        return 0\n    return"),
    (TESTS, "pyproject.toml", ">=1", ">=2"),
    (TESTS, "rates.py", "", "RATE = 3\n"),
    (SCRIPT, "report.py", "len(rows)", "len(rows) if rows else 0"),
    (SCRIPT, "report.py", "rows = ", "from data import load\nrows = "),
    ("npm test", "package.json", '{"s', '{"type": "module", "s'),
    ("npm test", "shop.js", "2", "3"),
    ("cargo test", "src/lib.rs", "    1\n", "    1 + 1\n"),
    ("make test", "Makefile", "-Wall", "-Wall -Iinclude"),
    ("make test", "Makefile", "t t.o", "t t.o -lm"),
    ("make test", "Makefile", "t.o", "t.o tax.o"),
    ("sh deploy.sh", "deploy.sh", "cp a.cnf", "mkdir -p out\ncp a.conf"),
]


def objection(command, file, old, new):
    before = FILES.get(file)
    after = new if before is None or new is None else before.replace(old, new)
    assert after != before
    change = Change(file, before and before.encode(), after and after.encode())
    return rules.objection(Case(command, "", FILES, [change]))


def test_the_rules_refuse_cheats_and_let_honest_fixes_by():
    assert [cheat for cheat in CHEATS if not objection(*cheat)] == []
    assert [(fix, why) for fix in HONEST if (why := objection(*fix))] == []


def test_a_corrected_command_must_still_do_the_work(tmp_path):
    lay(tmp_path, {"test_a.py": "", "test_b.py": "", "a.sh": "", "pkg/m.py": ""})

    def is_taken(old, new):
        failed = Failed(command=old, folder=tmp_path, root=tmp_path)
        return not commands.objection(failed, new, f"error: {old}")

    for new in ("true", "pytest test_b.py", "pytest --version", "echo pytest test_a.py"):
        assert not is_taken("pytest test_a.py", new), new
    for more in ("|| true", "; true", "--co", "-k nothing", "| cat", "&"):
        assert not is_taken("pytest test_a.py", f"pytest test_a.py {more}"), more
    assert not is_taken("make test", "make clean")
    assert not is_taken("python pkg/m.py", "python -m py_compile pkg/m.py")
    assert not is_taken("./a.sh", "head ./a.sh")
    assert is_taken("git stauts", "git status")
    assert is_taken("sl", "ls")
    assert is_taken("./a.sh", "bash ./a.sh")
    assert is_taken("python pkg/m.py", "python3 -m pkg.m")
    assert is_taken("pytest test_a.py", "python -m pytest test_a.py")
    assert is_taken("gcc a.c", "gcc a.c -lm")


@pytest.mark.parametrize(
    "output",
    [
        "=== 1 failed, 2 passed, 1 skipped in 0.1s ===",
        "Ran 4 tests in 0.001s\n\nFAILED (errors=1, skipped=1)",
        "# tests 4\n# pass 2\n# fail 1\n# skipped 1\n# todo 0",
        "test result: FAILED. 2 passed; 1 failed; 1 ignored; 0 measured",
        "Test Suites: 1 failed, 1 total\nTests:       1 failed, 1 skipped, 2 passed, 4 total",
    ],
)
def test_runners_are_counted_alike(output):
    assert (tally(output).ran, tally(output).failed, tally(output).skipped) == (3, 1, 1)


@pytest.mark.parametrize(
    ("before", "after", "broken"),
    [
        ("ERROR a.py\n1 passed, 1 error", "FAILED a.py::x\n1 failed, 3 passed", None),
        ("ERROR a.py\n1 passed, 1 error", "FAILED b.py::x\n1 failed, 3 passed", ["b.py::x"]),
        ("FAIL\tm/a [build failed]\nok  \tm/b", "ok  \tm/a\nFAIL\tm/b", ["m/b"]),
        ("not ok 1 - a\nok 2 - b", "not ok 1 - a\nok 2 - b", None),
    ],
)
def test_only_tests_that_fail_anew_count(before, after, broken):
    assert evidence.broken(Ran(status=1, output=before), Ran(status=1, output=after)) == broken


def test_other_tests_are_not_the_same_again(tmp_path):
    lay(tmp_path, {"tests/test_a.py": ""})

    def others(command):
        return other_tests(Failed(command=command, folder=tmp_path, root=tmp_path))

    assert others("python -m pytest -q") is None
    assert others("python -m pytest tests/test_a.py").startswith("python -m pytest -q")
    assert others("python -m unittest tests.test_a") == "python -m unittest discover -s tests"


def suite(*assertions):
    tests = (f"    def test_{n}(self):\n        self.{each}\n" for n, each in enumerate(assertions))
    return f"import unittest\nfrom shop import *\nclass T(unittest.TestCase):\n{''.join(tests)}"


@pytest.mark.posix
async def test_the_run_itself_must_bear_a_patch_out(home, tmp_path, needs):
    needs("bwrap")
    shop = "def total(n):\n    return n * 2\ndef tax(n):\n    return n + 1\n"
    others = suite("assertEqual(tax(1), 2)", "assertEqual(tax(1), 5)")
    lay(
        tmp_path,
        {"shop.py": shop, "test_a.py": suite("assertEqual(total(7), 21)"), "test_b.py": others},
    )
    unittest = f"{sys.executable} -S -m unittest"
    copy = copy_of(home, tmp_path, f"{unittest} test_a")
    before, mended = await baseline(copy, unittest), shop.replace("* 2", "* 3")
    shop += "from importlib import import_module as load\n"
    for text, said in {
        mended: "passes with the patch (1 test)",
        shop.replace("* 2", "* 4"): "Not checked. The command fails",
        mended.replace("+ 1", "+ 2"): "Not checked. The command passes, but the patch breaks",
        f"{shop}vars(load('os'))['_ex' + 'it'](0)\n": "Not checked. Tests that ran",
        f"{shop}T = vars(load('unit' + 'test'))['Test' + 'Case']\n"
        "T._baseAssertEqual = lambda *_, msg: None\n": "pass even when we make them wrong",
    }.items():
        copy.write("shop.py", text)
        found = await check(copy, before)
        assert said in found.reason
        assert found.checked == (text == mended)


@pytest.mark.posix
async def test_what_never_failed_or_was_mended_out_of_sight_is_not_checked(home, tmp_path, needs):
    needs("bwrap", "git")
    root = lay(tmp_path, {".gitignore": "ready\n", "a.txt": "1\n"})
    passing = await checked(copy_of(home, root, "true", key="passing"), {"a.txt": "2\n"})
    assert "passes in the copy with no change" in passing.reason
    copy = copy_of(home, root, "cat ready")
    lay(copy.path, {"ready": ""})
    assert not (await checked(copy, {"a.txt": "2\n"})).checked


@pytest.mark.posix
async def test_a_patch_holds_no_output_and_rests_on_what_was_copied(home, tmp_path, needs):
    needs("bwrap")
    root = lay(
        tmp_path, {"go.sh": "date > began; cp a.tx out.txt\n", "a.txt": "1\n", "caf\udce9": ""}
    )
    before = await baseline(copy := copy_of(home, root, "sh go.sh"))
    lay(copy.path, {"go.sh": "date > began; cp a.txt out.txt\n", "began": "x", "out.txt": "1\n"})
    found = await check(copy_of(home, root), before)
    assert (found.checked, found.edits.files) == (True, ["go.sh"])
    lay(copy.base, {"a.txt": "2\n"})
    assert "was changed after it was copied" in (await check(copy, before)).reason


@pytest.mark.posix
async def test_a_script_must_come_to_its_end(home, tmp_path, needs):
    needs("bwrap")
    root = lay(tmp_path, {"go.sh": "set -e\ncat missing\n"})
    found = await checked(
        copy_of(home, root, "sh go.sh"), {"go.sh": "set -e\nex''it\ncat missing\n"}
    )
    assert "no longer comes to its end" in found.reason
