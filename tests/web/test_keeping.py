from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from probata.web import limits
from probata.web.admission import Admission
from probata.web.forms import AuditForm
from probata.web.refusal import RefusalError
from probata.web.visitors import Key, Visitors


@pytest.fixture
def clock():
    return SimpleNamespace(now=0.0)


def test_keys_and_results_expire(clock, key):
    visitors = Visitors(lambda: clock.now)
    visitors.keep_key("one", Key("openai", key))
    visitors.keep_result("one", name := "name", "result", 1)
    clock.now = limits.KEPT_SECONDS - 1
    assert (visitors.key("one").secret, visitors.key("other"), visitors.result("one", name)) == (
        key,
        None,
        "result",
    )
    clock.now += 2
    assert visitors.key("one") is None
    with pytest.raises(RefusalError, match="expired"):
        visitors.result("one", name)


def test_the_oldest_results_make_room():
    visitors = Visitors()
    names = [str(n) for n in range(limits.RESULTS_EACH + 1)]
    for name in names:
        visitors.keep_result("one", name, int(name), 1)
    assert list(visitors.results("one")) == names[:0:-1]
    assert visitors.result("one", names[1]) == 1
    visitors.keep_result("other", "name", "large", limits.KEPT_BYTES - 1)
    assert visitors.result("one", names[-1]) == limits.RESULTS_EACH
    for name in names[:-1]:
        with pytest.raises(RefusalError):
            visitors.result("one", name)


def test_a_key_goes_only_to_its_own_provider_and_only_with_a_model(key):
    def sent(**form):
        return (
            AuditForm("patch", "x", **form).job(Key("openai", key), "en", limits.LOCAL, public=False).api_key
        )

    assert [sent(provider="openai", model="m"), sent(provider="kimi", model="m"), sent()] == [key, None, None]


def test_the_rate_goes_by_network_and_recovers(clock):
    admission = Admission(replace(limits.PUBLIC, starts=1), lambda: clock.now)
    for address in ("2001:db8::1", "2001:db8:1::1", "192.0.2.1"):
        admission.count(address, "run")
    for address in ("2001:db8::2", "::ffff:192.0.2.1"):
        with pytest.raises(RefusalError, match="too often"):
            admission.count(address, "run")
    clock.now = limits.RATE_SECONDS
    admission.count("2001:db8::2", "run")


def test_refused_runs_are_free_up_to_a_point():
    admission = Admission(replace(limits.PUBLIC, starts=1))
    for _ in range(limits.REFUNDS + 1):
        admission.count("192.0.2.1", "run")
        admission.refund("192.0.2.1")
    with pytest.raises(RefusalError, match="too often"):
        admission.count("192.0.2.1", "run")


def test_a_full_server_says_so():
    admission = Admission(limits.PUBLIC)
    with ExitStack() as seats:
        for n in range(limits.PUBLIC.runs):
            seats.enter_context(admission.seat(f"192.0.2.{n}"))
        with pytest.raises(RefusalError, match="busy"):
            seats.enter_context(admission.seat("192.0.2.99"))
