"""Compiles the hot modules with mypyc where a C compiler works.

Set BOWERS_PURE=1 to skip that, or BOWERS_PURE=0 to fail rather than fall back.
"""

import ast
import os
import re
import sys
import sysconfig
import tempfile
from pathlib import Path

from setuptools import setup
from setuptools.errors import CCompilerError, ExecError, PlatformError

HOT_MODULES = """
    _core/bits _core/dice _core/numbered
    _engine/deal _engine/discards _engine/flow _engine/ledger _engine/log _engine/outcome
    _engine/phase _engine/plan _engine/position _engine/singles _engine/state _engine/table
    _engine/tricks
    _phases/bidding _phases/discarding _phases/tricks
    _views/placement _views/sampler _views/sight _views/view
    _solver/model _solver/search
    bots/_habits bots/_lookahead
"""


def can_compile():
    """Tell whether a C file that includes Python's headers builds here."""
    # Importing setuptools has put its own copy of distutils in place.
    from distutils.ccompiler import new_compiler
    from distutils.sysconfig import customize_compiler

    with tempfile.TemporaryDirectory() as folder:
        probe = Path(folder, "probe.c")
        probe.write_text("#include <Python.h>\n")
        try:
            compiler = new_compiler()
            customize_compiler(compiler)
            headers = [sysconfig.get_path("include")]
            objects = compiler.compile([str(probe)], folder, include_dirs=headers)
            if os.name == "posix":  # Windows would need Python's import library too.
                compiler.link_shared_object(objects, str(Path(folder, "probe.so")))
        except (CCompilerError, ExecError, PlatformError, OSError):
            return False
    return True


def docstrings(path):
    """Yield the C name, the kind and the docstring of each definition in a module."""
    module = path.stem
    for node in ast.parse(path.read_bytes()).body:
        if isinstance(node, ast.FunctionDef):
            yield f"{module}___{node.name}", "function", ast.get_docstring(node)
        elif isinstance(node, ast.ClassDef):
            owner = f"{module}___{node.name}"
            yield owner, "class", ast.get_docstring(node)
            for member in node.body:
                if "property" in map(ast.unparse, getattr(member, "decorator_list", [])):
                    yield f"{owner}_get_{member.name}", "property", ast.get_docstring(member)
                elif isinstance(member, ast.FunctionDef):
                    yield f"{owner}___{member.name}", "function", ast.get_docstring(member)


def keep_docstrings(code, paths):
    """Write the docstrings that mypyc drops into its C code, so that help() works.

    Documented wrappers in plain Python would do too, but they slow every move.
    """
    signature = r'PyDoc_STR\("(?:[^"\\]|\\.)*?--\\n\\n"'
    slots = {
        "function": r"\(PyCFunction\)CPyPy_\w*{},[^}}]*?" + signature + "()",
        "class": r"CPyType_\w*{}_template_ = \{{[^;]*?" + signature + "()",
        "property": r"\(getter\)\w*{},\s+NULL, (NULL)",
    }
    for path in paths:
        for name, kind, doc in docstrings(Path(path)):
            if doc and (slot := re.search(slots[kind].format(name), code)):
                literal = '"' + "".join(f"\\{byte:03o}" for byte in doc.encode()) + '"'
                code = code[: slot.start(1)] + literal + code[slot.end(1) :]
    return code


def parse_quickly(code):
    """Give functions with optional keyword-only parameters mypyc's quick argument parser.

    It takes the general one for them, though a call without keywords needs none of that.
    """
    parser = r'(= \{"O+\|O*\$O+:\w+"[^}]*\};[^}]*?CPyArg_ParseStackAndKeywords)\('
    return re.sub(parser, r"\1Simple(", code)


def extensions():
    """Return the native modules to build, which may be none."""
    choice = os.environ.get("BOWERS_PURE")
    if choice == "1":
        return []
    if choice != "0" and not (sys.implementation.name == "cpython" and can_compile()):
        print(
            "warning: no working C compiler was found, so bowers is being installed as plain "
            "Python. It gives the same results, more slowly.",
            file=sys.stderr,
        )
        return []
    from mypyc.build import mypycify

    paths = [f"src/bowers/{module}.py" for module in HOT_MODULES.split()]
    # Modules that are not compiled may import extras that the build does not have.
    flags = ["--follow-imports=silent", "--ignore-missing-imports", "--config-file="]
    modules = mypycify([*flags, *paths], group_name="bowers._native", debug_level="0")
    (source,) = (Path(name) for name in modules[0].sources if "__native" in name)
    code = source.read_text(encoding="utf-8")
    source.write_text(parse_quickly(keep_docstrings(code, paths)), encoding="utf-8")
    return modules


setup(ext_modules=extensions())
