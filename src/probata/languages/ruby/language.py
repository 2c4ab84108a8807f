"""Ruby, as the registry knows it."""

from probata.core import lazy
from probata.languages.language import Language
from probata.languages.ruby.files import is_test, lower
from probata.languages.ruby.fragments import lower_fragment
from probata.languages.ruby.frameworks import companions
from probata.languages.ruby.linker import RubyLinker
from probata.languages.ruby.names import SELF
from probata.languages.ruby.parsing import TOKENS, statements

LANGUAGE = Language(
    name="ruby",
    comments=("#",),
    lower=lower,
    lower_fragment=lower_fragment,
    linker=lambda _, modules: RubyLinker(modules),
    companions=companions,
    is_test=is_test,
    signs_of_tests=lazy.pattern(
        r"(RSpec|Minitest|Test\.Unit|FactoryBot|\w+\.\w*TestCase)\b|test_|(it|describe)$"
    ),
    runs_class_bodies=True,
    builtins=(SELF,),
    tokens=TOKENS.finditer,
    statements=statements,
)
