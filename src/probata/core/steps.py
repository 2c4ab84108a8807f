"""The places on a flow's way from its source to its sink, and what happens to it at each."""

from enum import StrEnum

from msgspec import Struct

from probata.core.messages import Message, say


class StepKind(StrEnum):
    """A step's `subject` and `holder` are what is named here."""

    PLACE = "place"  # a line that speaks for itself, such as the one that reads the input
    PARAMETER = "parameter"  # of the function `subject`, by the name `holder`
    PASSED = "passed"  # to the function `subject`
    INCLUDED = "included"  # into a file that runs in its includer's scope
    RETURNED = "returned"  # by the function `subject`
    SPLICED = "spliced"  # it gains the text around it
    KEPT_IN_FIELD = "kept in a field"  # by the function `subject`, in the field `holder`
    KEPT_IN_VARIABLE = "kept in a variable"  # likewise, in a global variable or a library's store
    ASSUMED = "assumed"  # it enters a method of the class `subject`, which was found by its name alone
    RENDERED = "rendered"  # it is handed to a template
    ONWARD = "onward"  # and by that to another
    SINK = "sink"

    # These record a loss of precision. They have no place, and are not shown.
    BLURRED = "blurred"  # an object is taken for any of its fields
    MERGED = "merged"  # ways with different defences are taken for one
    GUESSED = "guessed"  # an unknown call is taken to pass on a flow that has text around it
    HANDED = "handed"  # an object's unknown method, `subject`, is taken to give back its argument
    TAKEN_FOR_A_REQUEST = "taken for a request"  # a parameter is, by what is read of it
    UNRESOLVED = "unresolved"  # the method `subject`, which was not found, is taken to pass it on


KEEPING = (StepKind.KEPT_IN_FIELD, StepKind.KEPT_IN_VARIABLE)
"""The steps at which a flow enters state that functions share."""


class Step(Struct, frozen=True, gc=False):
    path: str
    line: int
    kind: StepKind = StepKind.PLACE
    subject: str = ""
    holder: str = ""

    @property
    def note(self) -> Message | None:
        """None where the line's own code says it best."""
        function, name = self.subject, self.holder
        match self.kind:
            case StepKind.PARAMETER:
                return say("the parameter `{name}` of {function}()", name=name, function=function)
            case StepKind.PASSED:
                return say("passed to {function}()", function=function)
            case StepKind.INCLUDED:
                return say("passed to the included file")
            case StepKind.RETURNED:
                return say("returned by {function}()", function=function)
            case StepKind.SPLICED:
                return say("put into a string")
            case StepKind.KEPT_IN_FIELD:
                return say("{function}() keeps it in the field `{name}`", function=function, name=name)
            case StepKind.KEPT_IN_VARIABLE:
                return say("{function}() keeps it in `{name}`", function=function, name=name)
            case StepKind.ASSUMED:
                return say("the object is taken to be of the class {name}", name=self.subject)
            case StepKind.RENDERED:
                return say("handed to a template")
            case StepKind.ONWARD:
                return say("passed on to another template or a macro")
            case StepKind.SINK:
                return say("reaches the sink")
        return None
