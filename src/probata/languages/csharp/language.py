"""C#, as the registry knows it."""

from probata.core import lazy
from probata.languages.braces import braced_statements, tokens
from probata.languages.csharp.declarations import is_test
from probata.languages.csharp.files import lower, lower_together
from probata.languages.csharp.fragments import lower_fragment
from probata.languages.csharp.linker import CSharpLinker
from probata.languages.csharp.parsing import LITERALS, TOKENS
from probata.languages.language import Language

_WITH_RAZOR = tokens(LITERALS, r"//[^\n]*|/\*.*?(?:\*/|\Z)|@\*.*?(?:\*@|\Z)|<!--[^\n]*")

LANGUAGE = Language(
    name="csharp",
    title="C#",
    lower=lower,
    lower_fragment=lower_fragment,
    linker=CSharpLinker,
    companions=lower_together,
    is_test=is_test,
    tokens=TOKENS.finditer,
    signs_of_tests=lazy.pattern(r"(Xunit|NUnit|TUnit|Moq|Microsoft\.VisualStudio\.TestTools)\b"),
    statements=lambda lines: braced_statements(lines, _WITH_RAZOR),
    capitalises_members=True,
)
