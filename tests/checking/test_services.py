"""A service's troubles are not its engine's. Each server here is the test's own, on loopback."""

import json
import shlex
import shutil
import socket
import ssl
import subprocess
import threading
import time
from contextlib import suppress
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, HTTPServer, ThreadingHTTPServer
from itertools import count
from pathlib import Path
from urllib.parse import quote

import pytest

import miniatures
from in_process import fairvec, fairvec_json
from small_suite import by_status, write_suite


class Handler(BaseHTTPRequestHandler):
    """A right engine, unless the server's `defect(handler, request)` gives another status and body."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.number = next(self.server.numbers)
        self.odd = request["op"] == "round" and request["input"]["nonce"] == "3"
        status, body, *headers = self.server.defect(self, request) or (200, miniatures.right(request))
        if isinstance(body, dict):
            body = json.dumps({"id": request["id"], **body}).encode()
        with suppress(OSError):
            head = "\r\n".join([f"HTTP/1.1 {status} X", f"Content-Length: {len(body)}", *headers, "", ""])
            self.wfile.write(head.encode() + body if status else b"")
        self.close_connection |= not status

    def log_message(self, *arguments):
        pass


@pytest.fixture
def serve(request):
    def start(defect=lambda handler, request: None, kind=ThreadingHTTPServer, context=None):
        server = type("Server", (kind,), {"request_queue_size": 64, "handle_error": lambda *_: None})(
            ("127.0.0.1", 0), Handler
        )
        server.defect, server.numbers = defect, count()
        if context:
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        request.addfinalizer(server.server_close)
        request.addfinalizer(server.shutdown)
        return f"http{'s' if context else ''}://127.0.0.1:{server.server_port}/"

    return start


def forget_the_connection(handler, request):
    handler.close_connection = True


def drip(handler, request):
    if handler.odd:
        handler.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 9999\r\n\r\n")
        while handler.wfile.write(b" "):
            time.sleep(0.05)


def test_a_right_service_passes_and_is_told_who_asks(suite, serve):
    agents = set()
    report = fairvec_json("check", suite, "--url", serve(lambda handler, _: agents.add(handler.headers["User-Agent"])))
    assert (report["passed"], report["notes"], report["implementations"][0]["version"]) == (10, [], "2.3.1")
    assert [agent.partition("/")[0] for agent in agents] == ["fairvec"]


def test_a_server_that_takes_one_connection_passes(suite, serve):
    assert fairvec_json("check", suite, "--url", serve(kind=HTTPServer), "--timeout", 2)["passed"] == 10


@pytest.mark.parametrize("status", [429, 502, 503, 0])
def test_a_passing_trouble_is_waited_out_and_counted(suite, serve, status):
    url = serve(lambda handler, _: (status, b"busy") if handler.number in (3, 4, 7) else None)
    report = fairvec_json("check", suite, "--url", url, "--concurrency", 1)
    assert report["passed"] == 10
    assert "2 requests had to be sent again" in report["notes"][0]


@pytest.mark.parametrize(
    "wait", [lambda: "1", lambda: formatdate(time.time() + 2, usegmt=True)], ids=["seconds", "date"]
)
def test_retry_after_is_honoured(suite, serve, wait):
    times = []

    def defect(handler, request):
        times.append(time.monotonic())
        return (429, b"", f"Retry-After: {wait()}") if handler.number == 2 else None

    fairvec("check", suite, "--url", serve(defect), "--concurrency", 1)
    assert times[3] - times[2] >= 0.99


@pytest.mark.parametrize("trouble", [(503, b""), (429, b"", "Retry-After: 3600"), (500, b"<h1>"), (401, b""), (0, b"")])
def test_a_service_that_goes_down_is_incomplete_and_no_known_failure(suite, serve, trouble):
    url = serve(lambda handler, _: trouble if handler.number > 4 else None)
    options = ["--concurrency", 1, "--timeout", 0.3, "--known-failures", "known.json", "--update-known-failures"]
    report = fairvec_json("check", suite, "--url", url, *options, status=3)
    assert (report["passed"], set(by_status(report, "not-compared").values())) == (4, {"unavailable"})
    assert json.loads(Path("known.json").read_text())["known_failures"] == []


@pytest.mark.parametrize(
    ("defect", "reason"),
    [
        (lambda handler, _: handler.odd and (500, b"<h1>500</h1>"), "bad-reply"),
        (lambda handler, request: handler.odd and (500, miniatures.right(request)), "bad-reply"),
        (lambda handler, _: handler.odd and (200, b" " * 2**21), "bad-reply"),
        (lambda handler, _: handler.odd and (0, b""), "crash"),
        (drip, "timeout"),
    ],
)
def test_a_service_that_breaks_on_one_request_fails_that_case(suite, serve, defect, reason):
    report = fairvec_json("check", suite, "--url", serve(defect), "--timeout", 1 if defect is drip else 9, status=1)
    assert by_status(report, "failed") == {"t/round/3": reason}


def test_an_error_that_does_not_come_again_is_neither_a_pass_nor_a_failure(suite, serve):
    url = serve(lambda handler, _: (500, b"<h1>") if handler.number == 4 else None)
    report = fairvec_json("check", suite, "--url", url, "--concurrency", 1, status=3)
    assert (report["passed"], report["failed"], report["causes"]) == (9, 0, [])


@pytest.mark.skipif(not shutil.which("openssl"), reason="it makes a certificate with openssl")
@pytest.mark.parametrize("secure", [False, True])
def test_a_connection_that_was_closed_while_idle_is_no_failure(suite, serve, secure):
    subject = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", "key.pem"]
    subprocess.run(["openssl", "req", "-x509", *key, *subject, "-out", "cert.pem"], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert.pem", "key.pem")
    url = serve(forget_the_connection, context=secure and context)
    assert (
        fairvec_json("check", suite, "--url", url, "--concurrency", 2, env={"SSL_CERT_FILE": "cert.pem"})["passed"]
        == 10
    )


def test_shared_state_is_named_and_its_command_repeats_it(tmp_path, serve):
    def defect(handler, request):
        handler.server.shared = request
        time.sleep(0.004)
        return 200, miniatures.right(handler.server.shared)

    options = [write_suite(tmp_path, rounds=40), "--url", serve(defect), "--id", "t/round"]
    fairvec("check", *options, "--concurrency", 1)
    report = fairvec_json("check", *options, status=1)
    assert [one["faults"] for one in report["causes"]] == [["mac-shared"]]
    fairvec(*shlex.split(next(one["repeat"] for one in report["results"] if "repeat" in one))[1:], status=1)


def test_a_quick_service_is_replayed_again_to_bring_out_a_rare_fault(suite, serve):
    seen = []

    def defect(handler, request):
        seen.append(asked := (request["op"], request.get("input")))
        is_wrong = request["op"] == "round" and seen.count(asked) == 2
        wrong = request | {"input": request["input"] | {"client_seed": "another"}} if is_wrong else request
        return 200, miniatures.right(wrong)

    assert fairvec_json("check", suite, "--url", serve(defect), status=1)["failed"]


def test_no_part_of_a_secret_reaches_a_report(suite, serve, tmp_path):
    secrets = ["query/t0ken", "c00kie-value", "bearer-t0ken"]

    def defect(handler, request):
        assert handler.headers["Authorization"] == "Bearer bearer-t0ken"
        echo = f"{' '.join(secrets)} {quote(secrets[0], safe='')} {handler.path}"
        if request["op"] == "hello":
            return 200, {"output": {"version": echo}}
        if request["op"] == "commit":
            return 200, {"output": {"commitment": echo, secrets[1]: 1}}
        return handler.odd and (500, {"error": "internal", "message": "x" * 495 + echo})

    options = [
        "--url",
        f"{serve(defect)}?v=1&key=query%2Ft0ken&n=0.00",
        "--header",
        "Authorization=A",
        "--header",
        "Cookie=C",
    ]
    reports = [f"--report=out/r.{suffix}" for suffix in ("json", "html", "xml", "md", "svg")]
    done = fairvec(
        "check", suite, *options, *reports, status=1, env={"A": "Bearer bearer-t0ken", "C": "a=b; id=c00kie-value"}
    )
    assert "8 passed" in done.stdout
    for text in (done.stdout, done.stderr, *(path.read_text() for path in (tmp_path / "out").iterdir())):
        assert [part for part in ("t0ken", "c00kie", "xquery") if part in text] == []
    assert "s3cret" not in fairvec("check", suite, *options[:3], "Authorization=s3cret", status=2).stderr


def test_a_service_that_cannot_be_used_is_reported_once(suite, serve):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        for address, words in [
            (f"http://127.0.0.1:{unused.getsockname()[1]}", "refused"),
            (serve(lambda *_: (401, b"")), "401"),
            (serve(lambda *_: (503, b"")), "503"),
            (serve(lambda *_: (307, b"", "Location: /new/place?key=x")), "redirects to /new/place,"),
            ("ftp://x", "URL"),
        ]:
            assert words in fairvec("check", suite, "--url", address, "--timeout", 0.2, status=2).stderr
