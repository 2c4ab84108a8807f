import pytest

from probata.flow.solve import summarise


@pytest.fixture
def redone(monkeypatch):
    """The functions that are interpreted, as the audits go."""
    labels, work = [], summarise.summarise
    monkeypatch.setattr(
        summarise, "summarise", lambda frame: labels.append(frame.function.label) or work(frame)
    )
    return labels
