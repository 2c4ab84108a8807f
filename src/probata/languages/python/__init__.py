"""The Python front end, for syntax from 2.7 to 3.14, and for notebooks."""

from probata.languages.python.files import code_lines, is_test, lower
from probata.languages.python.fragments import lower_fragment
from probata.languages.python.lines import logical_lines
from probata.languages.python.linker import PythonLinker

__all__ = ["PythonLinker", "code_lines", "is_test", "logical_lines", "lower", "lower_fragment"]
