"""Retries, errors, escaping and secrets."""

import logging
import pickle
import traceback

import httpx
import pytest
import skillhold
from proxy import busy, cut, edit_json, lose_reply
from skillhold._transport import Transport
from world import FILES, ON_DEMAND


@pytest.fixture
def pauses(monkeypatch):
    """Notes each pause between retries, and skips it."""
    noted = []

    async def note(_, seconds):
        noted.append(seconds)

    monkeypatch.setattr(Transport, "sleep", note)
    return noted


def test_retries_share_a_key_and_make_one_delegation(proxy, world, pauses):
    for ending in "/delegations", "/children":
        for fault in lose_reply, cut, busy(503), lambda _: httpx.Response(502, text="<html>"):
            proxy.fail(ending, fault, times=1)
    proxy.fail("/status", lose_reply, times=1)
    with skillhold.Client() as client, client.delegate("coder") as worker, worker.child():
        proxy.fail("/status", lose_reply, times=1)
    assert [one["status"] for one in world.delegations()] == ["completed", "completed"]
    for ending in "/delegations", "/children":
        first, *others = [one.headers["Idempotency-Key"] for one in proxy.seen(ending)]
        assert others == [first] * 4


def test_retries_are_bounded_and_obey_retry_after(proxy, pauses):
    proxy.fail("", busy(429, **{"Retry-After": "7"}))
    with skillhold.Client(retries=2) as client, pytest.raises(skillhold.Unavailable) as raised:
        client.attach("any")
    assert (raised.value.code, raised.value.status) == ("busy", 429)
    assert (len(proxy.requests), pauses) == (3, [7, 7])


def test_a_long_retry_after_is_not_waited_for(client, proxy, pauses):
    proxy.fail("", busy(429, **{"Retry-After": "3600"}))
    with pytest.raises(skillhold.Unavailable):
        client.attach("any")
    assert pauses == []


def test_a_refusal_has_its_causes_and_is_not_retried(client, proxy):
    with pytest.raises(skillhold.Refused) as raised, client.delegate("absent"):
        pass
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.code, error.status) == ("preflight_failed", 422)
    assert [cause.code for cause in error.causes] == ["agent_not_found"]
    assert error.request_id and "absent" in str(error)
    assert len(proxy.requests) == 1


def test_a_cause_that_repeats_the_error_is_shown_once(client):
    with pytest.raises(skillhold.Refused) as raised, client.delegate("coder", lease_seconds=0):
        pass
    assert len(raised.value.causes) == str(raised.value).count("leaseSeconds") == 1


@pytest.mark.parametrize("status", [200, 302, 404])
def test_a_reply_from_something_else_is_not_an_empty_catalog(client, proxy, status):
    reply = httpx.Response(status, json={}, headers={"Location": f"{proxy.url}/elsewhere"})
    with client.delegate("coder") as worker, pytest.raises(skillhold.Unavailable) as raised:
        proxy.fail("/catalog", lambda _: reply)
        worker.catalog()
    assert raised.value.code == "reply_invalid"
    assert not proxy.seen("/elsewhere")


def test_replies_may_gain_fields(client, proxy):
    def grow(value):
        if isinstance(value, dict):
            return {key: grow(one) for key, one in value.items()} | {"novel": [1]}
        return [grow(one) for one in value] if isinstance(value, list) else value

    proxy.fail("", edit_json(grow))
    with client.delegate("surveyor") as worker:
        assert [hit.name for hit in worker.search("theodolite")] == [ON_DEMAND]


def test_names_and_paths_stay_in_their_place(client, world):
    with client.delegate("coder") as worker:
        assert {path: worker.read("debugging", path) for path in FILES} == FILES
        assert {file.path for file in worker.files("debugging")} == {"SKILL.md", *FILES}
        for name in "docs/load?", "../../catalog#", "%64ocs":
            with pytest.raises(skillhold.Refused, match="skill_not_granted"):
                worker.load(name)
        for path in "../../docs/files/SKILL.md", "/SKILL.md", "":
            with pytest.raises(ValueError, match="empty, `.` or `..`"):
                worker.read("debugging", path)
    assert world.loaded(worker) == []


def test_no_token_is_shown(client, proxy, world, caplog):
    caplog.set_level(logging.DEBUG)
    with client.delegate("coder") as worker:
        tokens = [world.token, worker.environment()["SKILLHOLD_TOKEN"]]
        shown = [client, worker, vars(client), vars(worker), vars(worker._inner), worker.child()]
        spoiled = edit_json(lambda reply: {"delegations": [{"token": tokens[1]}]})
        for fault in cut, spoiled:
            proxy.fail("/children", fault, times=2)
            with pytest.raises(skillhold.Unavailable) as raised, worker.child():
                pass
            shown += traceback.format_exception(raised.value)
    text = repr(shown) + caplog.text
    assert "HTTP Request: POST" in text
    assert not any(token[-12:] in text for token in tokens)


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"token": ""}, "Set SKILLHOLD_TOKEN"),
        ({"token": "a\nsecret"}, "Set SKILLHOLD_TOKEN"),
        ({"url": "127.0.0.1:7420"}, "Set SKILLHOLD_URL"),
        ({"url": "http://127.0.0.1:secret"}, "Set SKILLHOLD_URL"),
        ({"url": "http://127.0.0.1:7420/w/secret"}, "Set SKILLHOLD_URL"),
        ({"url": "http://me:secret@127.0.0.1:7420"}, "Set SKILLHOLD_URL"),
        ({"retries": -1}, "`retries` 0 or more"),
    ],
)
def test_bad_settings_are_refused_at_once(settings, advice):
    with pytest.raises(ValueError, match=advice) as raised:
        skillhold.Client(**{"token": "good"} | settings)
    assert "secret" not in str(raised.value)


def test_the_defaults():
    assert repr(skillhold.Client(token="any")) == "<Client http://127.0.0.1:7420>"


def test_other_mistakes_name_the_way_out(client):
    with pytest.raises(ValueError, match="Set SKILLHOLD_DELEGATION"):
        client.attach()
    with pytest.raises(ValueError, match=r"Write \['catalog_large'\]"):
        client.delegate("coder", fail_on="catalog_large").__enter__()
    with skillhold.Client(token="wrong") as other, pytest.raises(skillhold.Refused) as raised:
        other.attach("any")
    assert raised.value.code == "unauthenticated"
