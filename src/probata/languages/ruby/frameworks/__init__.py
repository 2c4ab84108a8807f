"""Writes out what Rails and Sinatra do by convention, so that the engine reads it as it reads any call."""

from collections.abc import Collection, Iterator

from probata.core import ir
from probata.core.target import Target
from probata.languages.language import Companion
from probata.languages.ruby.frameworks import controllers, defaults, sinatra, validations
from probata.languages.ruby.frameworks.project import Project
from probata.languages.ruby.frameworks.views import Views


def companions(target: Target, modules: Collection[ir.Module]) -> Iterator[Companion]:
    project = Project(modules)
    views = Views(project)
    controllers.write_out(project, views)
    sinatra.write_out(project, views)
    validations.write_out(project)
    defaults.write_out(project, target.documents)
    for path, draft in project.drafts.items():
        if draft.is_changed:
            yield Companion(draft.finished(), target.files[path])
