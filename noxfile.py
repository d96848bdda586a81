"""The project's checks. `nox` runs those that CI does; `nox --list` shows them all."""

import shutil
import tarfile
from pathlib import Path

import nox

nox.options.sessions = ["lint", "docs", "plain", "compiled", "lowest", "installs"]
nox.options.error_on_missing_interpreters = False

ROOT = Path(__file__).parent
PROJECT = nox.project.load_toml(ROOT / "pyproject.toml")
PURE = {"BOWERS_PURE": "1"}
NATIVE = {"BOWERS_PURE": "0"}
PLUGIN = "examples/auction-tableau"


def group(name):
    """Return the packages of a dependency group."""
    return nox.project.dependency_groups(PROJECT, name)


def scratch(session):
    """Return an empty folder of the session's own."""
    folder = Path(session.create_tmp()).resolve() / "scratch"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    return folder


def build(session, env):
    """Build the sdist, and the wheel from it. Return both."""
    folder = scratch(session)
    session.install("build")
    session.run("python", "-m", "build", "--outdir", folder, env=env, silent=True)
    return next(folder.glob("*.tar.gz")), next(folder.glob("*.whl"))


def expect_build(session, *, compiled):
    """Fail unless the installed package is of the build that is meant to be under test."""
    session.run("python", "-c", f"import bowers; assert bowers.COMPILED is {compiled}")


@nox.session
def lint(session):
    """Check style, types and the direction of imports."""
    session.install("-e", ".[openspiel,pettingzoo,testing]", *group("lint"), env=PURE)
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("mypy", "--strict", "src")
    session.run("mypy", "--strict", f"{PLUGIN}/src", env={"MYPYPATH": "src"})
    session.run("lint-imports")


@nox.session
def docs(session):
    """Build the manual into docs/_build, with warnings as errors and references checked."""
    session.install("-e", ".[openspiel,pettingzoo,testing]", *group("docs"), env=PURE)
    session.run("sphinx-build", "-W", "-n", "-E", "-q", "docs", "docs/_build")


@nox.session
def plain(session):
    """Run the tests and doctests on the uncompiled source, measuring branch coverage."""
    session.install("-e", ".[test]", "coverage>=7.10", env=PURE)
    expect_build(session, compiled=False)
    session.run("coverage", "erase")
    session.run("coverage", "run", "-m", "pytest", "-q", "-n", "auto", *session.posargs)
    session.run("coverage", "combine", "-q")
    session.run("coverage", "report")


@nox.session(python=["3.11", "3.12", "3.13"])
def compiled(session):
    """Run the tests on the compiled wheel, and then install the example plug-in beside it."""
    _, wheel = build(session, NATIVE)
    session.install(f"{wheel}[test]")
    expect_build(session, compiled=True)
    session.run("pytest", "-q", "-n", "auto", *session.posargs)
    session.install("--no-deps", f"./{PLUGIN}")
    session.run("pytest", "-q", PLUGIN)


@nox.session
def lowest(session):
    """Run the tests with the lowest versions that the package and its extras allow."""
    extras = PROJECT["project"]["optional-dependencies"]
    needs = [need for name in extras if name != "test" for need in extras[name]]
    pins = [need.replace(">=", "==") for need in PROJECT["project"]["dependencies"] + needs]
    # The example server's framework needs a newer typing-extensions than the package does.
    left_out = ("bowers", "fastapi", "httpx", "uvicorn")
    tools = [tool for tool in extras["test"] if not tool.startswith(left_out)]
    session.install("-e", ".", *pins, *tools, env=PURE)
    skip = "--ignore=tests/examples/test_server.py"
    session.run("pytest", "-q", "-n", "auto", skip, *session.posargs)


@nox.session
def installs(session):
    """Install each way that a user can, and run and type-check a script outside the checkout."""
    sdist, wheel = build(session, NATIVE)
    session.install("twine", "mypy")
    session.run("twine", "check", "--strict", sdist, wheel)
    with tarfile.open(sdist) as archive:
        if any(name.endswith((".so", ".pyc")) for name in archive.getnames()):
            session.error("the sdist holds build products")
    script = shutil.copy(ROOT / "tests" / "user_script.py", wheel.parent)
    session.chdir(wheel.parent)
    for source, env, is_compiled in [
        (wheel, {}, True),
        (sdist, {"CC": "no-such-compiler"}, False),
        (f"git+{ROOT.as_uri()}", {}, True),
    ]:
        pip = ["python", "-m", "pip", "install", "-v", "--force-reinstall", "--no-cache-dir"]
        output = session.run(*pip, source, env=env, silent=True)
        if ("no working C compiler" in output) == is_compiled:
            session.error("the install must say when, and only when, it found no compiler")
        expect_build(session, compiled=is_compiled)
        session.run("python", script)
        session.run("mypy", "--strict", script)


@nox.session
def api(session):
    """Fail if the public interface breaks that of a git reference: nox -s api -- v1.0.0."""
    if len(session.posargs) != 1:
        session.error("name the git reference to compare with, as in: nox -s api -- main")
    session.install("griffe")
    session.run("griffe", "check", "bowers", "--search", "src", "--against", *session.posargs)


@nox.session
def bench(session):
    """Run a benchmark on the compiled wheel: nox -s bench -- benchmarks/engine.py."""
    _, wheel = build(session, NATIVE)
    session.install(f"{wheel}[test]", *group("bench"))
    session.run("python", *(session.posargs or ["benchmarks/engine.py"]))
