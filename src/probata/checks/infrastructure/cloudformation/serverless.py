"""What SAM's transform does to a resource's properties, as far as the checks read them."""

from msgspec.structs import replace

from probata.checks.infrastructure.cloud.values import Value

_PREFIX = "AWS::Serverless::"
_OF_ITS_OWN_ROLE = ("Policies", "AssumeRolePolicyDocument")


def section_of(kind: str) -> str | None:
    """The part of `Globals` that applies to a type, if the type is SAM's."""
    return kind.removeprefix(_PREFIX) if kind.startswith(_PREFIX) else None


def completed(properties: Value, shared: Value) -> Value:
    entries = dict(_merged(shared, properties).entries)
    # A role that is given takes the place of the one that SAM would make.
    if "Role" in entries:
        entries = {key: value for key, value in entries.items() if key not in _OF_ITS_OWN_ROLE}
    if policies := entries.get("Policies"):
        entries["Policies"] = replace(policies, data=list(map(_as_arn, policies)))
    return replace(properties, data=entries)


def _merged(shared: Value, own: Value) -> Value:
    if not (shared.entries and own.entries):
        return own or shared
    return replace(own, data={key: _merged(shared[key], own[key]) for key in shared.entries | own.entries})


def _as_arn(policy: Value) -> Value:
    """One of AWS's managed policies may be given by its name alone."""
    is_name = policy.text and ":" not in policy.text
    return replace(policy, data=f"arn:aws:iam::aws:policy/{policy.text}") if is_name else policy
