import ssl
from urllib.parse import quote_plus

import pytest

from cardtable.store import StoreUnavailable, Topic
from tests.store.helpers import beat, change, committed, hears, new_table
from tests.support.ports import free_port
from tests.support.programs import output
from tests.support.proxy import Proxy
from tests.support.redis import RedisCluster, RedisServer, Sentinel
from tests.support.tls import issued, self_signed


@pytest.fixture(scope="module")
def authority(tmp_path_factory):
    return self_signed(tmp_path_factory.mktemp("authority"))


@pytest.fixture(scope="module")
def certificate(tmp_path_factory, authority):
    return issued(tmp_path_factory.mktemp("tls"), authority)


@pytest.fixture(scope="module")
def guarded(tmp_path_factory, authority, certificate):
    """The parts of URLs for a server with a password, a Unix socket, and a TLS port that wants a client certificate."""
    (ca, _), (cert, key), port, folder = authority, certificate, free_port(), tmp_path_factory.mktemp("guarded")
    output("openssl", "pkey", "-in", key, "-aes128", "-passout", "pass:sesame", "-out", folder / "locked.pem")
    tls = ["--tls-port", port, "--tls-cert-file", cert, "--tls-key-file", key, "--tls-ca-cert-file", ca]
    with RedisServer(folder, "--requirepass", "hunter2", "--unixsocket", "socket", *tls) as server:
        yield {
            "server": server,
            "port": server.port,
            "tls": port,
            "socket": folder / "socket",
            "closed": free_port(),
            "ca": f"ssl_ca_certs={ca}",
            "ca_data": f"ssl_ca_data={quote_plus(ca.read_text())}",
            "client": f"ssl_certfile={cert}&ssl_keyfile={key}",
            "locked_client": f"ssl_certfile={cert}&ssl_keyfile={folder / 'locked.pem'}",
        }


@pytest.mark.parametrize(
    ("url", "database"),
    [
        ("unix://:hunter2@{socket}", 0),
        ("unix://{socket}?db=2&password=hunter2", 2),
        ("valkey://default:hunter2@127.0.0.1:{port}/1", 1),
        ("redis://:hunter2@127.0.0.1:{port}/1?db=2&client_name=cardtable", 2),
        ("redis://:hunter2@127.0.0.1:{port}/?protocol=3&decode_responses=True&socket_timeout=9&max_connections=1", 0),
        ("valkeys://:hunter2@127.0.0.1:{tls}?{ca}&{client}&ssl_cert_reqs=required", 0),
        ("rediss://:hunter2@localhost:{tls}?{client}&ssl_cert_reqs=none", 0),
        ("rediss://:hunter2@localhost:{tls}?{client}&ssl_cert_reqs=CERT_NONE", 0),
        ("rediss://:hunter2@localhost:{tls}?{ca}&{client}&ssl_check_hostname=False", 0),
        ("rediss://:hunter2@127.0.0.1:{tls}?{ca_data}&{locked_client}&ssl_password=sesame", 0),
        ("rediss://:hunter2@127.0.0.1:{tls}?{ca}&{client}&ssl_min_version=772&ssl_ciphers=HIGH", 0),
    ],
)
async def test_the_urls_that_people_paste_for_redis_py_work(connect, guarded, url, database):
    store, client = await connect(url.format(**guarded)), guarded["server"].client()
    client.flushall()
    table = await new_table(store)
    assert await store.tables.stamps([table.table_id]) == [table.stamp]
    assert list(client.info("keyspace")) == [f"db{database}"]


async def test_a_plain_authority_passes_where_python_is_strict_by_default(connect, guarded, monkeypatch):
    def as_from_python_3_13(default=ssl.create_default_context, **options):
        context = default(**options)
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    monkeypatch.setattr(ssl, "create_default_context", as_from_python_3_13)
    assert await new_table(await connect("rediss://:hunter2@127.0.0.1:{tls}?{ca}&{client}".format(**guarded)))


async def test_naming_an_authority_ends_the_trust_in_the_systems(connect, guarded, authority, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(authority[0]))
    url = "rediss://:hunter2@127.0.0.1:{tls}?{client}".format(**guarded)
    await connect(url)
    with pytest.raises(StoreUnavailable, match="TLS handshake"):
        await connect(f"{url}&ssl_ca_certs={self_signed(tmp_path)[0]}")


async def test_a_password_does_no_harm_and_select_is_not_needed_on_a_server_that_has_neither(connect, tmp_path):
    with RedisServer(tmp_path, "--rename-command", "SELECT", "") as server:
        assert await new_table(await connect(server.url.replace("://", "://:unasked@") + "/0"))


async def test_a_service_that_looks_like_one_server_but_keeps_scripts_to_one_slot_works(connect, tmp_path):
    with RedisCluster(tmp_path, primaries=1) as cluster, Proxy(cluster.servers[0].port) as disguise:
        disguise.rewrite = (b"$7\r\ncluster\r\n", b"$10\r\nstandalone\r\n")
        store = await connect(f"redis://127.0.0.1:{disguise.port}")
        table = await new_table(store, due=1, lobby_add="a")
        assert (await store.due.claim(1, 2, 9), await store.lobby.page("", "", 9)) == ([table.table_id], ["a"])


@pytest.mark.parametrize(
    ("rewrite", "cause"),
    [
        ((b"*14\r\n", b"-ERR unknown command 'HELLO', with args beginning with: 'hunter2'\r\n"), "too old"),
        ((b"*14\r\n", b"HTTP/1.1 400"), "does not speak the Redis protocol"),
    ],
)
async def test_an_old_or_foreign_server_is_named_as_such(connect, guarded, rewrite, cause):
    with Proxy(guarded["port"]) as proxy, pytest.raises(StoreUnavailable, match=cause):
        proxy.rewrite = rewrite
        await connect(f"redis://:hunter2@127.0.0.1:{proxy.port}")


async def test_tls_with_a_client_certificate_a_password_and_a_database(connect, guarded):
    url = "rediss://:hunter2@127.0.0.1:{tls}/{database}?{ca}&{client}"
    third, fourth = [await connect(url.format(database=n, **guarded)) for n in (3, 4)]
    await third.pubsub.subscribe(Topic("table", "topic"))
    table = await new_table(third)
    assert [await store.tables.stamps([table.table_id]) for store in (third, fourth)] == [[table.stamp], [b""]]


async def test_tls_and_passwords_reach_through_sentinel(connect, guarded, authority, certificate, tmp_path):
    (ca, _), (cert, key), port = authority, certificate, free_port()
    tls = [f"tls-port {port}", f"tls-cert-file {cert}", f"tls-key-file {key}", f"tls-ca-cert-file {ca}"]
    watch = [f"sentinel monitor main 127.0.0.1 {guarded['tls']} 1", "user watcher on >sesame +@all"]
    url = "rediss+sentinel://:hunter2@127.0.0.1:{0}/main?{ca}&{client}&sentinel_username=watcher&sentinel_password="
    with Sentinel(tmp_path, *tls, *watch):
        await new_table(await connect(url.format(port, **guarded) + "sesame", wait_replicas=0))
        with pytest.raises(StoreUnavailable, match=r"Sentinel at .* refused"):
            await connect(url.format(port, **guarded) + "wrong")
        with pytest.raises(StoreUnavailable, match="knows no primary named 'other'"):
            await connect(url.format(port, **guarded).replace("/main", "/other") + "sesame")


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("redis://:hunter2@127.0.0.1:{closed}", "can't be reached: Connection refused"),
        ("redis+sentinel://127.0.0.1:{closed}/main", "Sentinel at .* can't be reached"),
        ("redis+cluster://127.0.0.1:{closed}", "can't be reached"),
        ("unix://{socket}.missing", "can't be reached: No such file"),
        ("redis+sentinel://127.0.0.1:{port}/main?sentinel_password=hunter2", "standalone mode: use redis://"),
        ("redis+cluster://:hunter22@127.0.0.1:{port}", "refused the user name or password"),
        ("redis://127.0.0.1:{port}", "needs a password"),
        ("redis://:hunter22@127.0.0.1:{port}", "refused the user name or password"),
        ("redis://:hunter2@127.0.0.1:{port}/99", "out of range"),
        ("redis+cluster://:hunter2@127.0.0.1:{port}", "standalone mode: use redis://"),
        ("redis://:hunter2@127.0.0.1:{tls}", "TLS"),
        ("rediss://:hunter2@127.0.0.1:{port}", "TLS"),
        ("rediss://:hunter2@127.0.0.1:{tls}?{client}", "TLS handshake: self.signed"),
        ("rediss://:hunter2@localhost:{tls}?{ca}&{client}", "TLS handshake: Hostname mismatch"),
        ("rediss://:hunter2@127.0.0.1:{tls}?{ca}", "TLS"),
        ("rediss://:hunter2@127.0.0.1:{tls}?{ca}&{client}&ssl_include_verify_flags=VERIFY_X509_STRICT", "handshake"),
    ],
)
async def test_a_server_that_cannot_be_used_gets_one_line_with_the_cause(connect, guarded, url, cause):
    with pytest.raises(StoreUnavailable, match=cause) as raised:
        await connect(url.format(**guarded))
    assert "hunter2" not in str(raised.value)
    assert "\n" not in str(raised.value)


async def test_the_access_rules_in_the_manual_are_enough(connect, shared_cluster):
    for server in shared_cluster.servers:
        server.client().execute_command("ACL SETUSER ada on >secret ~ct:* &ct:* +@all -@dangerous +info")
    store, listener = [await connect(shared_cluster.url.replace("://", "://ada:secret@")) for _ in range(2)]
    await beat(store)
    await listener.pubsub.subscribe(Topic("table", "table"))
    table = await committed(store, change("table"))
    await hears(listener, "table", table.stamp)
    assert store.warnings == []
