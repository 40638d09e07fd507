import contextlib
import datetime
import gc
import select
import socket
import ssl
import threading
import warnings

import pytest

from hermes_holographic.config.settings import ADDRESSING, Settings
from hermes_holographic.remote import client, failures
from hermes_holographic.remote.addresses import is_local, read_address
from hermes_holographic.remote.endpoint import read_endpoint
from hermes_holographic.remote.failures import Health, ModelFailure, TimedOut, Unusable
from support.servers import FAULTS, Server, raw


def post(url, body=None, key="", seconds=5):
    address = read_address(url, "url")
    return client.post(address, address.target("/x"), body or {}, key=key, seconds=seconds)


def echo(exchange):
    return exchange.body


LOCAL_HOSTS = """127.0.0.1 127.8.0.1 ::1 10.1.2.3 172.31.0.1 192.168.0.7 169.254.7.7 fd00::1 fe80::1 ::ffff:10.0.0.1
localhost localhost. ollama gpu_box a.localhost nas.local nas.lan host.docker.internal pi.home.arpa"""


@pytest.mark.parametrize("host", LOCAL_HOSTS.split())
def test_local_hosts(host):
    assert is_local(host)


OTHER_HOSTS = """example.com 203.0.113.5 172.32.0.1 2001:db8::1 ::ffff:203.0.113.5 localhost.example.com
10.0.0.1.example.com example.notlocal 3405803781 0xcb007105 0313.0.0161.5 example."""


@pytest.mark.parametrize("host", OTHER_HOSTS.split())
def test_other_hosts_need_https(host):
    host = f"[{host}]" if ":" in host else host
    assert not read_address(f"https://{host}/v1", "url").is_local
    with pytest.raises(Unusable, match="must use https"):
        read_address(f"http://{host}/v1", "url")


@pytest.mark.parametrize(
    "url",
    [
        "localhost:8080",
        "file:///tmp/sesame",
        "https://",
        "https://me:sesame@example.com",
        "http://localhost@example.com",
        "http://localhost:sesame",
        "http://localhost:0",
        "http://localhost:99999",
        "http://[::1",
        "http://localhost/open sesame",
        "http://example。com",
        "http://example%2ecom",
    ],
)
def test_a_bad_address_is_refused_without_being_repeated(url):
    with pytest.raises(Unusable, match=r"^embedding_url ") as refusal:
        read_address(url, "embedding_url")
    assert "sesame" not in str(refusal.value)


@pytest.mark.parametrize(
    ("url", "target"),
    [
        ("http://localhost", "/embeddings"),
        ("http://localhost/v1/", "/v1/embeddings"),
        ("http://localhost/v1/embeddings/", "/v1/embeddings"),
        ("https://example.com/d?api-version=2#top", "/d/embeddings?api-version=2"),
    ],
)
def test_the_path_is_completed_and_the_query_kept(url, target):
    assert read_address(url, "url").target("/embeddings") == target


def test_the_recorded_address_holds_only_a_digest_of_the_query():
    assert read_address("https://EXAMPLE.com:8443/v1/?abc", "url").label == "https://example.com:8443/v1?ba7816bf"


def test_a_body_goes_there_and_back_by_number_and_by_name():
    body = {"text": "żółć 東京" * 30_000}
    with Server(echo) as server:
        assert post(server.url, body, key="sesame") == post(f"http://localhost:{server.port}", body) == body
    assert [request.headers.get("Authorization") for request in server.requests] == ["Bearer sesame", None]


def test_a_chunked_reply_is_read():
    with Server(raw(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\n[1\r\n1\r\n]\r\n0\r\n\r\n")) as server:
        assert post(server.url) == [1]


@pytest.mark.parametrize("fault", [name for name in FAULTS if name != "sends other JSON"])
def test_a_fault_is_named_and_leaves_no_thread_or_socket(fault):
    answer, words = FAULTS[fault]
    gc.collect()
    threads = set(threading.enumerate())
    with warnings.catch_warnings(record=True) as unclosed:
        warnings.simplefilter("always", ResourceWarning)
        with Server(answer) as server, pytest.raises(ModelFailure, match=words) as failure:
            post(server.url, {"text": "sesame"}, seconds=0.3 if "time" in words else 5)
        assert "sesame" not in str(failure.value)
        del failure
        gc.collect()
    assert not unclosed
    assert set(threading.enumerate()) <= threads
    assert len(server.requests) == 1


def test_a_reply_without_a_length_is_capped_too(monkeypatch):
    monkeypatch.setattr(client, "LARGEST_REPLY", 100_000)
    with Server(raw(b"HTTP/1.1 200 OK\r\n\r\n" + b" " * 400_000)) as server, pytest.raises(ModelFailure, match="large"):
        post(server.url)


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_deadline_holds_against_a_server_that_never_reads(scheme):
    with socket.create_server(("127.0.0.1", 0)) as deaf, pytest.raises(TimedOut):
        post(f"{scheme}://127.0.0.1:{deaf.getsockname()[1]}", {"text": "x" * 20_000_000}, seconds=0.3)


def test_a_closed_port_is_named():
    with socket.socket() as unused, pytest.raises(ModelFailure, match="nothing is listening"):
        unused.bind(("127.0.0.1", 0))
        post(f"http://127.0.0.1:{unused.getsockname()[1]}")


def test_the_deadline_covers_the_name_lookup(monkeypatch):
    over = threading.Event()

    def slow_resolver(*where, flags=0, **kinds):
        if not flags:
            over.wait(30)
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", slow_resolver)
    with pytest.raises(TimedOut):
        post("http://localhost", seconds=0.1)
    over.set()
    with pytest.raises(ModelFailure, match="not known"):
        post("http://localhost")


@pytest.fixture
def tls(tmp_path, monkeypatch):
    """A server's context with a new certificate for `localhost` and `models.test`, which the client trusts."""
    x509 = pytest.importorskip("cryptography.x509")
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=test")
    now, day = datetime.datetime.now(datetime.UTC), datetime.timedelta(days=1)
    hosts = x509.SubjectAlternativeName([x509.DNSName("localhost"), x509.DNSName("models.test")])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day).add_extension(hosts, False)
    pem, file = serialization.Encoding.PEM, tmp_path / "server.pem"
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(builder.sign(key, hashes.SHA256()).public_bytes(pem) + private)
    monkeypatch.setenv("SSL_CERT_FILE", str(file))
    client._tls.cache_clear()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(file)
    yield context
    client._tls.cache_clear()


def test_https_checks_the_certificate_before_anything_is_sent(tls):
    with Server(echo, tls) as server:
        with pytest.raises(ModelFailure, match="certificate"):
            post(server.url)
        assert not server.requests
        assert post(f"https://localhost:{server.port}", {"a": 1}) == {"a": 1}


def test_a_proxy_gets_a_tunnel_and_never_the_key(tls, monkeypatch):
    def relay(exchange):
        exchange.reply(200)
        with socket.create_connection(("127.0.0.1", server.port)) as onward, contextlib.suppress(OSError):
            other = {onward: exchange.connection, exchange.connection: onward}
            while data := (source := select.select(list(other), [], [])[0][0]).recv(65536):
                other[source].sendall(data)

    with Server(echo, tls) as server, Server(relay) as proxy:
        monkeypatch.setenv("https_proxy", f"http://me:pw@127.0.0.1:{proxy.port}")
        monkeypatch.setenv("no_proxy", "exempt.test")
        assert client.proxy_for(read_address("https://exempt.test", "url")) is None
        assert client.proxy_for(read_address("https://localhost", "url")) is None
        assert client.proxy_for(read_address("https://models.test", "url")).port == proxy.port
        assert post("https://models.test", {"a": 1}, key="sesame") == {"a": 1}
    (tunnel,) = proxy.requests
    assert (tunnel.path, tunnel.headers["Proxy-Authorization"]) == ("models.test:443", "Basic bWU6cHc=")
    assert "sesame" not in str(tunnel)


def test_the_pause_doubles_up_to_a_limit_and_a_success_resets_it(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(failures, "monotonic", lambda: now[0])
    health, seen = Health("embeddings"), []
    for _ in range(6):
        health.failed(ModelFailure("it broke"))
        health.failed(ModelFailure("it broke"))
        seen.append(health.status)
        now[0] += 900
    assert seen == [f"paused for {seconds} s: it broke" for seconds in (60, 120, 240, 480, 900, 900)]
    assert health.status == "ready (last time, it broke)"
    health.succeeded()
    assert health.status == "ready"
    health.failed(ModelFailure("again"))
    assert health.status == "paused for 60 s: again"


@pytest.mark.parametrize("blank", ["", "  ", None, [], True])
def test_a_blank_or_unreadable_address_never_becomes_the_default(blank):
    for keys in ADDRESSING.values():
        with pytest.raises(Unusable, match=keys[0]):
            read_endpoint(Settings.read({keys[0]: blank}), keys, lambda name: "sesame")


def test_a_public_endpoint_needs_the_key_that_is_named():
    settings = Settings.read({"embedding_url": "https://example.com/v1"})
    with pytest.raises(Unusable, match="is not set"):
        read_endpoint(settings, ADDRESSING["embeddings"], {}.get)
    endpoint = read_endpoint(settings, ADDRESSING["embeddings"], {"OPENAI_API_KEY": "sesame\n"}.get)
    assert endpoint.key == "sesame"
    assert "sesame" not in repr(endpoint)
