"""check_test.py FOLDER [CLASS]: runs `kokkosctl check` on projects that it copies to FOLDER."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import unittest
from pathlib import Path

try:
    import jsonschema
except ImportError:
    jsonschema = None

HERE = Path(__file__).parent
WORK = Path(sys.argv.pop(1)).resolve()
PROJECT = WORK / "mistakes"


def check(*arguments, project=PROJECT):
    return subprocess.run(
        ["kokkosctl", "check", *arguments],
        cwd=project,
        capture_output=True,
        errors="replace",
        check=False,
    )


def expectations():
    """For each case: the words after "Finds:", and the lines that have arrows."""
    cases = {}
    for source in sorted(PROJECT.glob("*.cpp")):
        if source.name == "ranks.cpp" and not shutil.which("mpicxx"):
            continue
        words, name = None, None
        for number, line in enumerate(source.read_text().splitlines(), 1):
            if line.startswith("// Finds:"):
                words = shlex.split(re.sub(r"\(.*\)", r"'\g<0>'", line))[2:]
            elif match := re.match(r"MISTAKE\((\w+)", line):
                name = match[1]
                cases.setdefault(name, {"lines": set()})["words"] = words
            elif match := re.search(r"// <- ?(\w*)$", line):
                case = cases.setdefault(match[1] or name, {"lines": set()})
                case["lines"].add((source.name, number))
    return cases


def lines_of(report):
    return {(place["file"], place["line"]) for place in report["places"]}


def setUpModule():
    shutil.rmtree(WORK, ignore_errors=True)
    shutil.copytree(HERE / "mistakes", PROJECT)
    shutil.copytree(HERE / "solver", WORK / "solver")
    os.environ.update(OMPI_ALLOW_RUN_AS_ROOT="1", OMPI_ALLOW_RUN_AS_ROOT_CONFIRM="1")


class Mistakes(unittest.TestCase):
    def test_each_is_reported_once_with_its_view_kernel_and_lines(self):
        run = check("--tests", "--json", "--", "-R", "^wrong")
        self.assertEqual(run.returncode, 1, run.stderr)
        found = json.loads(run.stdout)
        reports = found["mistakes"] + [each for each in found["advice"] if each["kind"] != "mpi"]
        cases = expectations()
        self.assertGreater(len(cases), 35)
        for name, case in cases.items():
            with self.subTest(name):
                mine = [report for report in reports if lines_of(report) & case["lines"]]
                self.assertEqual(len(mine), 1, mine)
                self.assertEqual(lines_of(mine[0]), case["lines"])
                for key, word in zip(("kind", "view", "kernel", "index"), case["words"]):
                    if word != "*":
                        self.assertEqual(mine[0][key] or "-", word)
                self.assertRegex(mine[0]["fix"], r"^[A-Z].*\.$")
        self.assertEqual(len(reports), len(cases), json.dumps(reports, indent=1))

        schema = HERE.parent.parent / "share/schemas/check.json"
        if jsonschema:
            jsonschema.validate(found, json.loads(schema.read_text()))

    def test_no_corrected_twin_is_reported(self):
        run = check("--tests", "--json", "--", "-R", "^right")
        found = json.loads(run.stdout or "{}")
        self.assertEqual(found.get("mistakes"), [], run.stderr)
        self.assertLessEqual({each["kind"] for each in found["advice"]}, {"mpi"})
        self.assertEqual(run.returncode, 0, run.stderr)
        self.assertGreater(found["kernels"], 30)

    def test_the_text_of_a_report(self):
        run = check("--", "missing_atomic", "wrong")
        ((_, line),) = expectations()["missing_atomic"]["lines"]
        self.assertEqual(run.returncode, 1)
        self.assertEqual(
            run.stdout,
            f"""
race: Iterations 0 and 8 both update one element, so an update can be lost.
  View    "bins" at (0)
  kernel  "histogram"
  write   races.cpp:{line}:  bins(i % 8) += 1;  // <-
  read    races.cpp:{line}:  bins(i % 8) += 1;  // <-
  fix     Use an atomic operation such as Kokkos::atomic_add, a ScatterView or a parallel_reduce.

1 mistake found.
""",
        )

    def test_advice_and_excused_labels_do_not_fail(self):
        run = check("--", "timer_over_queued_work", "wrong")
        self.assertIn("advice: A timer is read", run.stdout)
        self.assertEqual(run.returncode, 0, run.stderr)
        for label, code in ("bins", 0), ("histo*", 0), ("bin", 1):
            run = check("--excuse", "other", "--excuse", label, "--", "missing_atomic", "wrong")
            self.assertEqual(run.returncode, code, label)

    def test_a_program_that_fails_is_not_called_clean(self):
        run = check("--", "no_such_case")
        self.assertEqual(run.returncode, 1)
        self.assertIn("is not checked", run.stderr)

    @unittest.skipUnless(shutil.which("mpicxx"), "needs MPI")
    def test_ranks_share_their_reports(self):
        run = check("--json", "--ranks", "2", "--", "sent_too_early", "wrong")
        self.assertEqual([each["view"] for each in json.loads(run.stdout)["mistakes"]], ["halo"])


class OtherProjects(unittest.TestCase):
    def project(self, name, body, cmake=""):
        folder = WORK / name
        folder.mkdir()
        (folder / "CMakeLists.txt").write_text(
            f"cmake_minimum_required(VERSION 3.22)\nproject(p CXX)\nfind_package(Kokkos REQUIRED)\n"
            f"{cmake}\nadd_executable(p main.cpp)\ntarget_link_libraries(p Kokkos::kokkos)\n"
        )
        (folder / "main.cpp").write_text(
            "#include <Kokkos_Core.hpp>\n#include <unistd.h>\n#include <cstdio>\n"
            'int main() { Kokkos::ScopeGuard kokkos; Kokkos::View<int*> x("x\\xff\\n", 9);\n'
            f"{body}\n}}\n"
        )
        return folder

    def test_ctrl_c_shows_what_was_found(self):
        body = """Kokkos::parallel_for(9, KOKKOS_LAMBDA(int i) { x(0) = i; });
            static_assert(std::is_same_v<Kokkos::SYCL, decltype(x)::execution_space>);
            std::puts("waiting"); std::fflush(stdout); pause();"""
        folder = self.project("endless", body)
        with subprocess.Popen(
            ["kokkosctl", "check"], cwd=folder, stdout=subprocess.PIPE, errors="replace"
        ) as run:
            self.assertEqual(run.stdout.readline(), "waiting\n")
            os.kill(run.pid, signal.SIGTERM)
            self.assertIn("main.cpp:5:", run.stdout.read())
        self.assertEqual(run.returncode, -signal.SIGTERM)
        self.assertEqual(list(folder.glob("build/check/findings-*")), [])

    def test_code_that_needs_sycl_itself_is_left_out(self):
        body = """Kokkos::parallel_for(9, KOKKOS_LAMBDA(int i) { x(0) = i; });
            #ifdef KOKKOS_ENABLE_SYCL
            Kokkos::SYCL().sycl_queue().wait();
            #endif"""
        folder = self.project("interop", body)
        for retries in True, False:
            run = check(project=folder)
            self.assertEqual("Retrying" in run.stderr, retries, run.stderr)
            self.assertIn("1 mistake found", run.stdout)

    def test_the_address_sanitizer_keeps_the_plain_checks(self):
        flags = "add_compile_options(-fsanitize=address)\nadd_link_options(-fsanitize=address)"
        body = 'Kokkos::parallel_for("k", 9, KOKKOS_LAMBDA(int i) { x(i + 1) = i; });'
        run = check("--json", project=self.project("sanitized", body, flags))
        self.assertIn("uses a sanitizer", run.stderr)
        (report,) = json.loads(run.stdout)["mistakes"]
        self.assertEqual((report["kind"], report["kernel"]), ("bounds", "k"))
        self.assertEqual(lines_of(report), {("main.cpp", 5)})


class Advice(unittest.TestCase):
    solver = WORK / "solver"

    def advice(self, *habits):
        self.assertEqual(check("--", "48", *habits, project=self.solver).returncode, 0)
        saved = WORK / "profile.json"
        run = ["kokkosctl", "run", "--backend=openmp", "--", "256", *habits]
        subprocess.run(
            ["kokkosctl", "profile", "--output", saved, "--", *run], cwd=self.solver, check=True
        )
        return json.loads(saved.read_text())["advice"]

    def test_profile_names_four_planted_faults_and_no_others(self):
        kinds = sorted(each["kind"] for each in self.advice("faults"))
        self.assertEqual(kinds, ["allocation", "copy", "fence", "loop order"])
        self.assertEqual(self.advice(), [])

    def test_the_survey(self):
        found = json.loads(check("--json", "--", "48", "survey", project=self.solver).stdout)
        strided = {each["kernel"]: each["view"] for each in found["advice"]}
        self.assertEqual(
            strided, dict.fromkeys(["rows in threads", "lanes across", "threads across"], "u")
        )
        survey = json.loads((self.solver / "build/check/kernels.json").read_text())
        (diffuse,) = (each for each in survey["kernels"] if each["name"] == "diffuse")
        inner = 46 * 46
        self.assertEqual(diffuse["points"], inner)
        self.assertEqual(diffuse["written_bytes"], 8 * inner)
        self.assertEqual(diffuse["read_bytes"], 8 * (inner + (48 * 48 - 4)))


if __name__ == "__main__":
    unittest.main()
