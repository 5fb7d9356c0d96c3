"""Drive verifier pages in Chromium: `page_host BROWSER SCRATCH`. page-driver.mjs plays the rounds."""

import json
import os
import re
import sys
from itertools import takewhile
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from playwright.sync_api import Browser, BrowserContext, Error, Route, sync_playwright

from fairvec_reference.inputs import Json

ORIGIN = "http://page.localhost"
"""Where a file is served from, with no server: modules load there, and it counts as secure, as Web Crypto needs."""
QUIET = ["--disable-gpu", "--disable-quic", "--force-webrtc-ip-handling-policy=disable_non_proxied_udp"]
MOST_AT_ONCE = 64


def driver() -> str:
    """Join the modules into one script."""
    source = "".join(Path(__file__).with_name(name).read_text("utf-8") for name in ("calling.mjs", "page-driver.mjs"))
    return f"(() => {{ {re.sub(r'(?m)^(import .*|export )', '', source)} }})()"


class Visit:
    """One binding's page, in a browser context of its own."""

    def __init__(self, browser: Browser, binding: Json) -> None:
        self._binding = binding
        self._blocked: set[str] = set()
        self._submits = False
        self._url = binding.get("url", "")
        self.context: BrowserContext = browser.new_context(service_workers="block", accept_downloads=False)
        self.context.add_init_script(driver())
        if "file" in binding:
            file = Path(os.path.normpath(binding["file"]))
            root = Path.cwd() if file.is_relative_to(Path.cwd()) else file.parent
            self._folders = (root, file.parent)
            self._url = f"{ORIGIN}/{quote(file.relative_to(root).as_posix())}"
            self.context.route("**/*", self._serve)
        self._page = self.context.new_page()
        self._is_loaded = False
        found = ", ".join(binding.get("names", ()))
        made = f"const found = {{{found}}}, find = (name) => found[name];"
        play = f"(get, call) => async (given) => ({binding['source']})" if "source" in binding else "() => null"
        self._script = f"""([binding, inputs]) => fairvec.playSome(binding, (...tools) => {{
            {made} return ({play})(...tools); }}, JSON.parse(inputs)).then(JSON.stringify)"""

    def _serve(self, route: Route) -> None:
        """Answer from the project's files, and let no other request out unless its host is allowed."""
        url = urlsplit(route.request.url)
        if f"{url.scheme}://{url.netloc}" == ORIGIN:
            parts = re.split(r"[/\\]", unquote(url.path))
            paths = [folder.joinpath(*parts) for folder in self._folders if not any(one[:1] == "." for one in parts)]
            path = next(filter(Path.is_file, paths), None)
            route.fulfill(path=path, status=200 if path else 404)
        elif url.hostname in self._binding["allow"]:
            try:  # the browser itself would keep a page with no real address from a local one
                route.fulfill(response=route.fetch(max_redirects=0))
            except Error:
                route.abort()
        else:
            self._blocked.add(url.hostname or url.scheme)
            route.abort()

    def _load(self) -> None:
        if self._page.url != "about:blank":
            self._page.evaluate("try { localStorage.clear(); sessionStorage.clear(); } catch {}")
            self.context.clear_cookies()
        response = self._page.goto(self._url)
        if response and not response.ok:
            raise Error(f"HTTP status {response.status}")
        self._is_loaded = True

    def play(self, inputs: list[Json]) -> list[Json]:
        """Give the outputs of the first few inputs, or of none if the page must be loaded afresh."""
        try:
            if not self._is_loaded:
                self._load()
        except Error as error:
            return [{"down": f"cannot open the page: {error.message.splitlines()[0].partition(' at ')[0]}"}]
        inputs = inputs[:1] if self._submits else inputs
        try:
            played = json.loads(self._page.evaluate(self._script, [self._binding, json.dumps(inputs)]))
        except Error as error:
            if "navigation" not in error.message or not self._binding["read"]:
                raise
            self._submits, self._is_loaded = True, False  # its form loads a new page, which holds the answer
            self._page.wait_for_function("globalThis.fairvec?.isFresh()", polling=10)
            return [self._page.evaluate("(one) => fairvec.landed(one)", self._binding)] if len(inputs) == 1 else []
        self._is_loaded = not played["reload"]
        note = f" (its requests to {', '.join(sorted(self._blocked))} were blocked; `allow` or --allow lets them out)"
        return [
            {
                key: value + note if self._blocked and key in ("thrown", "mistake") else value
                for key, value in one.items()
            }
            for one in played["outputs"]
        ]


def serve(browser: Browser, bindings: list[Json]) -> None:
    """Answer requests until stdin closes. One page is open at a time, since a hidden one runs slowly."""
    visit, current = None, None
    for requests in map(json.loads, sys.stdin.buffer):
        while requests:
            if (number := requests[0].get("binding")) is None:
                outputs = [{"name": f"Chromium {browser.version}"}]
            else:
                if not visit or number != current:
                    if visit:
                        visit.context.close()
                    visit, current = Visit(browser, bindings[number]), number
                inputs = requests[:MOST_AT_ONCE]
                outputs = visit.play([*takewhile(lambda one, at=number: one.get("binding") == at, inputs)])  # type: ignore[misc]
            for output in outputs:
                print(json.dumps({"fairvec": [output]}))
            sys.stdout.flush()
            del requests[: len(outputs)]


def main() -> None:
    """Start the browser. With only files to open, it resolves no name but those allowed, whatever a page tries."""
    os.environ["TMPDIR"], bindings = sys.argv[2], json.loads(sys.stdin.buffer.readline())
    hosts = {host for one in bindings for host in one.get("allow", ())}
    rules = "".join(f", EXCLUDE {host}" for host in hosts)
    closed = [f"--host-resolver-rules=MAP * ~NOTFOUND{rules}"] if all("file" in one for one in bindings) else []
    with sync_playwright() as playwright:
        serve(playwright.chromium.launch(executable_path=sys.argv[1], args=[*QUIET, *closed]), bindings)


if __name__ == "__main__":
    main()
