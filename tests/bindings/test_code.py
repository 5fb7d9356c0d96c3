"""Modules, commands and routes, checked as they are."""
# ruff: noqa: E501 (the code under test is written a line each)

import shutil
import socket
import subprocess
from pathlib import Path

import pytest
import yaml

from in_process import fairvec, fairvec_json
from own_game import reasons

CALL = "deal(server_seed, client_seed, nonce, count)"
CARDS = {"call": CALL, "outcome": {"cards": "result"}}
ODD_NONCES = dict.fromkeys(["nonce/007", "nonce/-1"], "outside-binding")
SCOPE = ODD_NONCES | {"count/7": "advisory"}
DOUBLE_SCOPE = SCOPE | {f"nonce/{2**53 + 1}": "outside-binding"}
DEAL = """\
function deal(server, client, nonce, count) {
  console.log("noise");
  const word = (at) => createHmac("sha256", server).update(`${client}:${nonce}:${at}`).digest().readUInt32BE();
  return Array.from({ length: count }, (_, at) => Math.floor((word(at) / 2 ** 32) * 1000));
}
"""
ESM = f'import {{ createHash, createHmac }} from "node:crypto";\nexport {DEAL}'
CJS = f'const {{ createHmac }} = require("node:crypto");\n{DEAL}setInterval(() => 0, 99);\nObject.assign(module.exports, {{ deal }});'
PAY = "export const pay = (first, risk, stake) => ({ won: Math.floor(stake * (first < 500) * { low: 115, high: 200, expert: 900 }[risk] * 100 + 1e-6) / 1e4 });"
PYTHON = """\
from dataclasses import dataclass
from decimal import Decimal
from .helper import cards

@dataclass
class Round:
    cards: tuple
    paid: Decimal

async def play(server, client, nonce, *, count, stake: Decimal):
    print("noise")
    dealt = cards(server, client, nonce, count)
    return Round(tuple(dealt), (stake * Decimal("1.15") * (dealt[0] < 500)).quantize(Decimal("0.0001"), "ROUND_DOWN"))
"""


@pytest.mark.parametrize(
    ("name", "source", "call"),
    [
        ("fair.mjs", ESM, CALL),
        ("fair.js", CJS, CALL),
        (
            "fair.mjs",
            f"{ESM}export default {{ async later(one) {{ return this.deal(...one.given); }}, deal }};",
            "later(given=[server_seed, client_seed, nonce, count])",
        ),
        (
            "fair.mjs",
            f"{ESM}export class Table {{ constructor(seed) {{ this.seed = seed; }} deal(...rest) {{ return deal(this.seed, ...rest); }} }}",
            "Table(utf8(server_seed)).deal(client_seed, nonce, count)",
        ),
    ],
    ids=["module", "commonjs", "async method", "class"],
)
def test_a_javascript_function_passes_within_its_scope(check, name, source, call):
    report = check(CARDS | {"call": call}, {name: source}, module=name)
    assert reasons(report) == DOUBLE_SCOPE
    assert {field for one in report["results"] for field in one.get("left_out", ())} == {"multiplier", "payout"}


LEGACY = {
    "node_modules/legacy/index.js": 'module.exports = (() => require("crypto"))();',
    "node_modules/legacy/mac.js": 'module.exports = require("crypto").createHmac;',
}
ALIASES = '{ // for the bundler\n"compilerOptions": {"paths": {"@/*": ["./lib/*"]},},}'
REQUIRE = 'const { createHmac } = require("crypto");\n'


@pytest.mark.parametrize(
    "files",
    [
        {"fair.js": REQUIRE + DEAL},
        {"fair.js": REQUIRE + DEAL.replace("function deal", "module.exports = function ")},
        {"fair.js": f"{REQUIRE}export {DEAL}", "package.json": '{"type": "commonjs"}'},
        {
            "fair.js": f'import {{ createHmac }} from "legacy";\n{DEAL.replace("return Array", "console.log(Array").replace("1000));", "1000)));").replace("noise", "")}',
            **LEGACY,
        },
        {
            "fair.js": 'export * from "./lib";',
            "lib/index.js": 'export { deal } from "@/deal";',
            "lib/deal.js": f'import createHmac from "legacy/mac";\nimport deck from "./deck.json";\nexport {DEAL.replace("1000", "deck.size")}',
            "lib/deck.json": '{"size": 1000}',
            "jsconfig.json": ALIASES,
            **LEGACY,
        },
    ],
    ids=["no export", "no name", "both systems", "prints, with names from commonjs", "for a bundler"],
)
def test_javascript_is_taken_as_it_is_written(check, files):
    assert reasons(check(CARDS, files, module="fair.js")) == DOUBLE_SCOPE


def test_python_that_prints_is_imported_from_a_package_with_no_init(check, bind):
    fair = (
        "from ..tools.helper import cards\nfrom app.tools import helper\ndef deal(*given):\n    print(*cards(*given))"
    )
    files = {"src/app/tools/helper.py": "from own_game import cards", "src/app/games/fair.py": fair}
    assert reasons(check(CARDS, files, module="src/app/games/fair.py")) == SCOPE
    bind(CARDS, {"asks.py": "seed = input()"}, module="asks.py")
    assert "bind it with `run`" in fairvec("check", status=2).stderr


@pytest.mark.parametrize(("pays", "sign", "reason"), [("1.15", "x", None), ("2", "%", "outside-binding")])
def test_a_param_that_is_not_passed_is_compared_at_its_default_if_the_code_has_that(check, pays, sign, reason):
    source = ESM + f"export const shown = (cards) => `${{cards[0] < 500 ? {pays} : 0}}{sign}`;"
    found = reasons(
        check(
            {"call": f"shown({CALL})", "outcome": {"multiplier": "result"}},
            {"fair.mjs": source},
            None,
            module="fair.mjs",
        )
    )
    assert (found.get("bet/0"), found["bet/1"]) == (reason, "outside-binding")


def test_a_crash_game_with_its_salt_in_the_code_is_compared_on_rounds_with_that_salt():
    crash = """import hmac
def crash(game):
    digest = hmac.new(game.encode(), b"0000000000000000000fa3b65e43e4240d71762a5bf397d5304b2596d116859c", "sha256").hexdigest()
    top = int(digest[:13], 16)
    return 1 if int(digest, 16) % 25 == 0 else (100 * 2**52 - top) // (2**52 - top) / 100
"""
    Path("crash.py").write_text(crash)
    fairvec("init", "--module", "crash.py", "--call", "crash(server_seed)", "--like", "roobet-crash")
    assert sum(one["status"] == "passed" for one in fairvec_json("check")["results"]) > 900
    assert fairvec_json("fuzz", "--scheme", "roobet-crash", "--rounds", 40, "--seed", 1)["passed"] == 40
    Path("crash.py").write_text(crash.replace("return 1 if", "assert top % 300\n    return 1 if"))
    fairvec("check", "--id", "roobet-crash/salted", status=1)


def test_a_nonce_passed_as_a_bigint_is_compared_whole_and_a_commitment_is_answered(check):
    files = {"fair.mjs": ESM + 'export const hash = (seed) => createHash("sha256").update(seed).digest();'}
    binding = CARDS | {"call": CALL.replace("nonce", "BigInt(text(nonce))")}
    report = check(binding, files, module="fair.mjs", commit={"call": "hash(server_seed)"})
    assert reasons(report) == SCOPE
    assert report["results"][-1]["status"] == "passed"


def test_calls_nest_and_a_round_with_no_bet_is_still_compared(check):
    binding = {
        "call": f"[{CALL}, pay({CALL}[0], risk, stake)]",
        "outcome": {"cards": "result[0]", "payout": "result[1].won"},
    }
    assert reasons(check(binding, {"fair.mjs": ESM + PAY}, module="fair.mjs")) == DOUBLE_SCOPE
    report = check(binding, {"fair.mjs": ESM + PAY.replace("expert: 900", "expert: 901")}, status=1, module="fair.mjs")
    assert all(one["input"]["params"]["risk"] == "expert" for one in report["results"] if one["status"] == "failed")


def test_a_python_module_runs_in_the_named_python_and_a_param_not_passed_is_not_compared(check):
    files = {"app/__init__.py": "", "app/helper.py": "from own_game import cards", "app/fair.py": PYTHON}
    call = "play(server_seed, client_seed, nonce, count=count, stake=stake)"
    binding = {"call": call, "outcome": {"cards": "result.cards", "payout": "result.paid"}}
    found = reasons(check(binding, files, module="app/fair.py", python=["PYTHON", "-S"]))
    assert found == SCOPE | {f"bet/{number}": "outside-binding" for number in range(48) if number % 4 in (1, 2)}


def test_a_fault_gets_the_same_diagnosis_as_behind_an_adapter_and_a_throw_may_be_a_refusal(check):
    source = ESM.replace('console.log("noise");', 'if (!client) throw new Error("no seed"); client = client.trim();')
    report = check(CARDS, {"fair.mjs": source}, status=1, module="fair.mjs")
    assert reasons(report) == DOUBLE_SCOPE | {"seed/spaces": "wrong-output", "seed/empty": "allowed-refusal"}
    found = fairvec_json("fuzz", "--scheme", "own", "--seed", 1, status=1)
    assert found["failure"]["input"]["client_seed"].strip("\ufeff").strip() != found["failure"]["input"]["client_seed"]


@pytest.mark.parametrize(
    ("action", "reason"), [("for (;;);", "timeout"), ("process.exit(3);", "crash"), ("throw 1;", "internal")]
)
def test_code_that_breaks_is_survived(check, action, reason):
    source = ESM.replace('console.log("noise");', f"if (nonce === 9) {{ {action} }}")
    Path("fair.mjs").write_text(source)
    entry = {"name": "mine", "module": "fair.mjs", "rounds": {"own": CARDS}}
    Path("fairvec.yaml").write_text(
        yaml.safe_dump({"timeout": 0.7 if reason == "timeout" else 9, "implementations": [entry]})
    )
    assert reasons(fairvec_json("check", status=1)) == DOUBLE_SCOPE | {"bet/9": reason}


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"outcome": {"cards": "result.card"}}, [":8: ", "The result was ["]),
        ({"outcome": {"multiplier": "result"}, "call": CALL}, ["is not of this field's type", "The result was ["]),
        ({"outcome": {"card": "result"}}, [":8: ", "Did you mean cards?"]),
        ({"outcome": {"cards": "reslt"}}, [":8: ", "reslt"]),
        ({"call": CALL.replace("deal", "dael")}, [":5: ", "has no dael; it exports deal"]),
        ({"call": "deal(server_seed, client_seed, nonce, 2)"}, ["does not pass count"]),
        ({"call": "deal(server_seed, client_seed, 1, count)"}, ["does not pass nonce"]),
        (
            {"call": "deal(nonce, client_seed, server_seed, count)"},
            ["no round was answered: TypeError", "The input was"],
        ),
        ({"call": f"{CALL} + 1"}, [":6: ", "under `outcome`"]),
        ({"call": "deal("}, [":6: "]),
        ({"get": "http://127.0.0.1/"}, ["needs one of"]),
        ({"module": "absent.mjs"}, ["there is no file"]),
        ({"module": "broken.mjs"}, ["cannot load broken.mjs: SyntaxError"]),
    ],
)
def test_a_mistake_in_a_binding_stops_the_run_and_names_its_line(bind, change, words):
    bind(CARDS | change, {"fair.mjs": ESM, "broken.mjs": "export {"}, module="fair.mjs")
    shown = fairvec("check", status=2).stderr
    assert [word for word in ("fairvec.yaml:", *words) if word not in shown] == []


def test_each_implementation_has_its_own_schemes_and_disagreements_are_told(bind):
    bind(CARDS, {"fair.mjs": ESM, "off.mjs": ESM.replace("* 1000", "* 999")}, module="fair.mjs")
    config = yaml.safe_load(Path("fairvec.yaml").read_text())
    config["implementations"] += [
        {"name": "off", "module": "off.mjs", "rounds": {"own": CARDS}},
        {"bundled": "python", "schemes": "chicken"},
    ]
    Path("fairvec.yaml").write_text(yaml.safe_dump(config | {"ops": "round", "ids": ["own", "chicken/nonce"]}))
    report = fairvec_json("check", status=1)
    ran = {(one["implementation"], one["scheme"]) for one in report["results"]}
    assert (ran, report["problems"]) == ({("mine", "own"), ("off", "own"), ("python", "chicken")}, [])
    assert "mine and off disagree with each other on" in fairvec("check", "--scheme", "own", status=1).stdout


@pytest.mark.toolchain
@pytest.mark.parametrize("tool", ["tsx@4", "typescript@5", "typescript@7"])
def test_typescript_goes_through_the_projects_own_tool(check, tool):
    Path("package.json").write_text("{}")
    subprocess.run([shutil.which("npm"), "install", "--silent", tool], check=True)
    typed = ESM.replace("count) {", "count: number): number[] {") + "export enum Risk { low }"
    files = {
        "lib/deal.ts": typed,
        "tsconfig.json": ALIASES,
        "src/other.ts": 'export * from "@/deal";',
        "src/fair.ts": 'import { deal as dealt } from "./other.js";\nfunction deal(...all: any[]) { return dealt(...all); }',
    }
    files["src/fair.ts"] += "\nexport { deal };" * tool.startswith("tsx")  # it hides what is not exported
    for kind in ("commonjs", "module"):
        report = check(CARDS, files | {"package.json": f'{{"type": "{kind}"}}'}, module="src/fair.ts")
        assert reasons(report) == DOUBLE_SCOPE


def test_a_command_gets_each_seed_as_one_word(check):
    tool = "import sys\nfrom own_game import cards\nsys.exit(2) if not sys.argv[2] else print(*cards(*sys.argv[1:4], int(sys.argv[4][2:])))"
    words = ["PYTHON", "-S", "tool.py", "{server_seed}", "{client_seed}", "{nonce}", "-n{count}"]
    found = reasons(
        check({"run": words, "outcome": {"cards": "result"}}, {"tool.py": tool}, limits={"nonce": {"max": 9}})
    )
    assert {name: why for name, why in found.items() if why != "outside-limits"} == SCOPE | {
        "seed/dash": "outside-binding",
        "seed/nul": "outside-binding",
        "seed/empty": "allowed-refusal",
    }


SERVER = """\
import itertools, json, sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote
from own_game import cards

COUNT = itertools.count()
class Handler(BaseHTTPRequestHandler):
    def do_GET(self, body=""):
        path, _, query = self.path.partition("?")
        bet = json.loads(body) if body[:1] == "{" else dict(parse_qsl(body or query, keep_blank_values=True))
        if path.startswith("/seed/"):
            bet["c"] = unquote(path[6:])
        if path == "/closing" and next(COUNT) > 20:
            return self.wfile.write(b"HTTP/1.0 200 OK\\r\\n\\r\\n<h1>Back soon</h1>")
        if path == "/picky" and bet["n"] == "9":
            return self.wfile.write(b"HTTP/1.0 200 OK\\r\\n\\r\\n{}")
        status = 404 if path == "/absent" else 500 if int(bet["k"]) == 6 else 200
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps({"data": cards(bet["s"], bet["c"], bet["n"], int(bet["k"])), "url": self.path, "nonce": 1}).encode())
    def do_POST(self):
        self.do_GET(self.rfile.read(int(self.headers["Content-Length"])).decode())
ThreadingHTTPServer.request_queue_size = 64
ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()
"""
FIELDS = {"s": "server_seed", "c": "client_seed", "n": "nonce", "k": "count"}
QUERY = "?s={server_seed}&n={nonce}&k={count}"


@pytest.fixture
def route(bind):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]

    def write(method, path, more=(), outcome="result.data"):
        binding = {method: f"http://127.0.0.1:{port}{path}", **dict(more), "outcome": {"cards": outcome}}
        bind(binding, {"server.py": SERVER}, start=["PYTHON", "-S", "server.py", str(port)])

    return write


@pytest.mark.parametrize(
    ("method", "path", "more", "not_carried"),
    [
        ("get", f"/{QUERY}&c={{client_seed}}", {}, []),
        ("get", f"/seed/{{client_seed}}{QUERY}", {}, ["seed/odd", "seed/nul", "seed/empty"]),
        ("post", "/", {"body": FIELDS}, [f"nonce/{2**53 + 1}"]),
        ("post", "/", {"form": FIELDS}, []),
    ],
)
def test_a_route_gets_its_seeds_as_text_and_what_it_lacks_can_be_left_out(route, method, path, more, not_carried):
    route(method, path, more)
    assert "accepts no count above 5" in fairvec("check", status=3).stdout
    found = reasons(fairvec_json("check", "--update-config"))
    assert {name: why for name, why in found.items() if why != "outside-limits"} == ODD_NONCES | dict.fromkeys(
        not_carried, "outside-binding"
    )


def test_a_success_with_no_result_fails_only_while_the_service_answers_others(route):
    route("get", f"/closing{QUERY}&c={{client_seed}}")
    assert "the service went down" in fairvec("check", "--limit", "count.max=5", status=3).stdout
    route("get", f"/picky{QUERY}&c={{client_seed}}")
    assert reasons(fairvec_json("check", "--limit", "count.max=5", status=1))["bet/9"] == "internal"


def test_a_mistake_in_a_route_shows_the_result_but_no_secret(route):
    route("get", f"/{QUERY}&c={{client_seed}}&nonce={{nonce}}&key=t0ken-123", outcome="result.cards")
    shown = fairvec("check", status=2).stderr
    assert ('The result was {"data": [' in shown, "t0ken" in shown, '"nonce": 1' in shown) == (True, False, True)
    route("get", f"/absent{QUERY}&c={{client_seed}}")
    assert "HTTP status 404" in fairvec("check", status=2).stderr


def test_an_input_never_chooses_the_host_or_the_program(bind):
    for binding in ({"get": "http://127.0.0.1{client_seed}/"}, {"run": ["./{client_seed}"]}):
        bind(binding | {"outcome": {"cards": "result"}})
        assert "cannot come from an input" in fairvec("check", status=2).stderr


def test_a_list_bound_as_sorted_may_come_in_any_order_but_not_with_other_items(check):
    binding = CARDS | {"outcome": {"cards_sorted": "result"}, "call": f"{CALL}.reverse()"}
    assert reasons(check(binding, {"fair.mjs": ESM}, module="fair.mjs")) == DOUBLE_SCOPE
    report = check(binding, {"fair.mjs": ESM.replace("${nonce}", "${nonce + 1}")}, status=1, module="fair.mjs")
    assert [one["faults"] for one in report["causes"]] == [["nonce-off-by-one"]]
