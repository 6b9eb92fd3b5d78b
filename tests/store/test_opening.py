import pytest

from cardtable.store import open_store
from cardtable.store.redis import parse_url


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("localhost:6379", "starts with"),
        ("postgres://u:hunter2@host", "starts with"),
        ("redis://", "host"),
        ("redis://:hunter2", "host"),
        ("redis://:hunter2?x@host", "%3F"),
        ("redis://host:99999", "port"),
        ("redis://a,b", r"redis\+cluster"),
        ("redis://host/hunter2", "database"),
        ("redis://host?ssl_ca_certs=ca.pem", "unknown parameter"),
        ("redis+cluster://host/1", "only database 0"),
        ("redis+sentinel://:hunter2@host", "names the primary"),
        ("rediss://host?ssl_ca_certs=/missing.pem", "ssl_ca_certs can't be read"),
        ("rediss://host?ssl_keyfile=key.pem", "needs ssl_certfile"),
        ("rediss://host?ssl_check_hostname=perhaps", "true or false"),
        ("sqlite://tables.db", "names a file"),
        ("sqlite:///", "names a file"),
        ("sqlite:///:memory:", "names a file"),
    ],
)
def test_a_bad_url_gets_one_line_with_its_cause_and_no_password(url, cause):
    with pytest.raises(ValueError, match=cause) as raised:
        open_store(url)
    assert "hunter2" not in str(raised.value)
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize(("url", "replicas"), [("sqlite:///tables.db", 1), ("redis://host", -1)])
def test_an_impossible_replica_wait_is_refused(url, replicas):
    with pytest.raises(ValueError, match="replicas"):
        open_store(url, wait_replicas=replicas)


def test_a_sentinel_url_gives_all_its_parts():
    settings = parse_url("redis+sentinel", "ada:p%3F@/:s@a,[::1]:7/main/2?sentinel_password=x+y%26")
    access = settings.access
    assert settings.seeds == [("a", 26379), ("::1", 7)]
    assert (access.username, access.password, access.database) == ("ada", "p?@/:s", 2)
    assert (settings.primary_name, settings.sentinel_access.password) == ("main", "x+y&")
