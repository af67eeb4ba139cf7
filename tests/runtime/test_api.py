import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import pytest

REQUEST = json.dumps({"id": 7, "text": "😀 They fished by the river bank.", "target": "bank"})


@pytest.fixture(scope="module")
def ask(serve, tiny_path):
    address = serve("--bundle", tiny_path).removeprefix("http://")

    def ask(verb, path, body=None, **headers):
        with closing(HTTPConnection(address, timeout=30)) as connection:
            connection.request(
                verb, path, body, {k.replace("_", "-"): v for k, v in headers.items()}
            )
            response = connection.getresponse()
            return response.status, response.read().decode()

    return ask


def test_it_answers_as_batch_does(ask, cli):
    assert ask("POST", "/api/suggest", REQUEST) == (200, cli("batch", input=REQUEST))
    assert ask("POST", "/api/suggest?k=1&method=lesk", REQUEST)[1] == cli(
        "batch", "-k1", "--method=lesk", input=REQUEST
    )


@pytest.mark.parametrize(
    ("path", "body"),
    [
        *(("/api/suggest", body) for body in ("", "[1]", '{"text": "a"}', b"\xff")),
        *(
            (f"/api/suggest?{query}", REQUEST)
            for query in ("k=x", "method=x", "safe=x", "context=2")
        ),
        ("/api/targets", '{"text": 1}'),
    ],
)
def test_a_bad_request_says_why(ask, path, body):
    status, answer = ask("POST", path, body)
    assert status == 400
    assert json.loads(answer)["error"]


def test_eight_clients_get_the_answers_of_one(ask):
    requests = [
        json.dumps({"text": f"{n} children bought a bank", "target": word})
        for n in range(20)
        for word in ("bank", "bought")
    ]
    with ThreadPoolExecutor(8) as clients:
        together = list(clients.map(lambda request: ask("POST", "/api/suggest", request), requests))
    assert together == [ask("POST", "/api/suggest", request) for request in requests]


def test_only_a_loopback_host_and_its_own_pages_are_answered(ask):
    # These names stand in headers only; every request goes to our own server.
    assert [ask("GET", "/", Host=host)[0] for host in ("localhost:1", "[::1]:80", "127.0.0.1")] == [
        200
    ] * 3
    assert [ask("GET", "/", Host=host)[0] for host in ("a.test", "localhost.a.test", "[", "")] == [
        403
    ] * 4
    assert ask("POST", "/api/suggest", REQUEST, Origin="http://a.test")[0] == 403
    assert ask("GET", "/api/bundle", Sec_Fetch_Site="cross-site")[0] == 403


def test_no_request_names_a_path(ask, sources):
    for path in "/../app.py", "/%2e%2e/app.py", f"/api/coinco?path={sources / 'coinco'}":
        assert ask("GET", path)[0] == 404


def test_a_large_body_is_refused_before_it_is_sent(ask):
    assert ask("POST", "/api/suggest", Content_Length=str(10**9))[0] == 413
