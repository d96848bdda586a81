"""The project's checks. `nox` runs those of every commit, and `nox -s release` the rest."""

import functools
import os
import re
import shutil
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nox

nox.options.sessions = ["lint", "docs", "plain"]
nox.options.default_venv_backend = "uv|virtualenv"
nox.options.download_python = "never"
nox.options.error_on_missing_interpreters = True
# Trust the certificates that pip does, or uv fails behind a proxy with its own authority.
os.environ.setdefault("UV_SYSTEM_CERTS", "1")

ROOT = Path(__file__).parent
PROJECT = nox.project.load_toml(ROOT / "pyproject.toml")
PYTHONS = nox.project.python_versions(PROJECT)

DIST = ROOT / ".nox" / "dist"
PLUGIN = "examples/auction-tableau"
EXTRAS = "gymnasium,numpy,openspiel,pettingzoo,testing"
PURE = {"BOWERS_PURE": "1"}
CHROMIUM = os.environ.get("BOWERS_CHROMIUM", "chromium")
PYTEST = ("pytest", "-q", "-n", "auto")


def group(name):
    """Return the packages of a dependency group."""
    return nox.project.dependency_groups(PROJECT, name)


@functools.cache
def dist():
    """Return the folder that one run's sessions share their builds in, emptied on first use."""
    shutil.rmtree(DIST, ignore_errors=True)
    return DIST


def built_wheel(python):
    """Return this run's compiled wheel for a version of Python, if it has one yet."""
    return next(dist().glob(f"*-cp{python.replace('.', '')}-*.whl"), None)


def build_wheels(session, pythons):
    """Build the sdist, and compile from it each wheel that is not there yet, side by side."""
    if not (missing := [python for python in pythons if not built_wheel(python)]):
        return
    session.install("uv")  # It sets up a build in a second, where pip takes many.
    build = ("uv", "build", "--no-python-downloads", "--no-create-gitignore", "--out-dir", dist())
    if not dist().exists():
        session.run(*build, "--sdist", silent=True)
    (sdist,) = dist().glob("*.tar.gz")

    def compile_for(python):
        env = {"BOWERS_PURE": "0"}
        session.run(*build, "--wheel", "--python", f"cpython{python}", sdist, env=env, silent=True)

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(compile_for, missing))


def wheel(session):
    """Return the compiled wheel for a session's Python."""
    python = session.python or sysconfig.get_python_version()
    build_wheels(session, [python])
    return built_wheel(python)


def expect_build(session, *, compiled):
    """Fail unless the installed package is of the build that is meant to be under test."""
    session.run("python", "-c", f"import bowers; assert bowers.COMPILED is {compiled}")


@nox.session
def lint(session):
    """Check style, types and the direction of imports."""
    session.install("-e", f".[{EXTRAS}]", *group("lint"), env=PURE)
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("mypy", "--strict", "src")
    guide = Path(session.create_tmp(), "rulesets_guide.py")
    page = (ROOT / "docs" / "rulesets.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^```python\n(.*?)^```$", page, re.MULTILINE | re.DOTALL)
    guide.write_text("\n".join(blocks), encoding="utf-8")
    session.run("mypy", "--strict", f"{PLUGIN}/src", guide, env={"MYPYPATH": "src"})
    session.run("lint-imports")


@nox.session
def docs(session):
    """Build the manual into docs/_build, with warnings as errors and references checked."""
    session.install("-e", f".[{EXTRAS}]", *group("docs"), env=PURE)
    session.run("sphinx-build", "-W", "-n", "-E", "-q", "docs", "docs/_build")


@nox.session
def plain(session):
    """Run the tests and doctests on the uncompiled source."""
    session.install("-e", ".[test]", env=PURE)
    expect_build(session, compiled=False)
    session.run(*PYTEST, *session.posargs)


@nox.session(python=PYTHONS[0])
def release(session):
    """Run every check that a release needs, beyond those of each commit."""
    tools = ["actionlint", CHROMIUM, *(f"python{python}" for python in PYTHONS)]
    if missing := [tool for tool in tools if not shutil.which(tool)]:
        session.error(f"a release needs these on PATH: {', '.join(missing)}")
    build_wheels(session, PYTHONS)
    session.notify("workflows")
    session.notify("browser")
    for name in ("installs", *(f"compiled-{python}" for python in PYTHONS), "lowest", "coverage"):
        session.notify(name)


@nox.session(python=PYTHONS)
def compiled(session):
    """Run the tests on the compiled wheel, and then install the example plug-in beside it."""
    session.install(f"{wheel(session)}[test]")
    expect_build(session, compiled=True)
    session.run(*PYTEST, *session.posargs)
    session.install("--no-deps", f"./{PLUGIN}")
    session.run("pytest", "-q", PLUGIN)


@nox.session(python=PYTHONS[0])
def lowest(session):
    """Run the tests with the lowest versions that the package and its extras allow."""
    extras = PROJECT["project"]["optional-dependencies"]
    needs = [need for name in EXTRAS.split(",") for need in extras[name]]
    pins = [need.replace(">=", "==") for need in PROJECT["project"]["dependencies"] + needs]
    # These need a newer typing-extensions than the package does.
    left_out = ("fastapi", "httpx", "mypy", "pydantic", "uvicorn")
    tools = [tool for tool in extras["test"] if not tool.startswith(("bowers", *left_out))]
    session.install(wheel(session), *pins, *tools)
    session.run(*PYTEST, *session.posargs)


# From Python 3.14, measuring branches costs little. It is also the newest that has every extra.
@nox.session(python="3.14")
def coverage(session):
    """Run the tests on the uncompiled source, and fail if they miss too many branches."""
    session.install("-e", ".[test]", "coverage>=7.10", env=PURE)
    expect_build(session, compiled=False)
    session.run("coverage", "erase")
    session.run("coverage", "run", "-m", *PYTEST, *session.posargs)
    session.run("coverage", "combine", "-q")
    session.run("coverage", "report")


@nox.session(python=PYTHONS[0])
def installs(session):
    """Install each way that a user can, freeze with PyInstaller, and make the compiler fail."""
    built = wheel(session)
    session.install(f"{built}[testing]", *group("installs"))
    session.run("twine", "check", "--strict", *dist().iterdir())
    env = {"BOWERS_WHEEL": str(built)}
    session.run(*PYTEST, "-m", "release", "tests/installing", *session.posargs, env=env)


@nox.session(python=PYTHONS[0])
def browser(session):
    """Play whole games through the example server's page, in headless Chromium."""
    session.install(f"{wheel(session)}[testing]", *group("browser"))
    session.run("pytest", "-q", "-m", "release", "tests/examples/test_page.py", *session.posargs)


@nox.session
def workflows(session):
    """Check the configuration of GitHub Actions, cibuildwheel and Read the Docs."""
    session.install("check-jsonschema", *group("wheels"))
    session.run("actionlint", external=True)
    session.run("check-jsonschema", "--builtin-schema=vendor.readthedocs", ".readthedocs.yaml")
    for platform in ("linux", "macos", "windows"):
        session.run("cibuildwheel", "--print-build-identifiers", "--platform", platform)


@nox.session
def bench(session):
    """Run a benchmark on the compiled wheel: nox -s bench -- benchmarks/engine.py."""
    session.install(f"{wheel(session)}[test]", *group("bench"))
    session.run("python", *(session.posargs or ["benchmarks/engine.py"]))
