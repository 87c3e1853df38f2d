"""A built site's own Python in a worker, without the page or the application."""

import json
from pathlib import Path

SUPPORT = Path(__file__).parent
WORKER = """
const starting = import(%s).then(({ startPython }) => startPython(() => {}));
onmessage = async ({ data }) => {
    try {
        postMessage({ text: await (await starting).runPythonAsync(data) });
    } catch (error) {
        postMessage({ error: `${error}` });
    }
};"""
START = """(source) => {
    const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    window.worker = new Worker(url, { type: "module" });
}"""
RUN = """(code) => new Promise((done) => {
    worker.onmessage = ({ data }) => done(data);
    worker.postMessage(code);
})"""


class BrowserPython:
    def __init__(self, page, folder, url):
        (runtime,) = folder.glob("static/*/site/runtime.js")
        self.page = page
        page.goto(f"{url}licences/pyodide/ABOUT.txt")  # A page of that origin that starts nothing.
        page.evaluate(START, WORKER % json.dumps(url + runtime.relative_to(folder).as_posix()))

    def run(self, code):
        """Gives the last line's value if that is a text. Raises what Python or its start raises."""
        answer = self.page.evaluate(RUN, code)
        if "error" in answer:
            raise RuntimeError(answer["error"])
        return answer.get("text")

    def add(self, *names):
        """Makes these modules of `tests/support` importable."""
        for name in names:
            source = (SUPPORT / f"{name}.py").read_text(encoding="utf-8")
            self.run(f"import pathlib; pathlib.Path('{name}.py').write_text({source!r})")
        self.run("import importlib; importlib.invalidate_caches()")

    def call(self, function, *arguments):
        """Calls the function of the same name there. Arguments and result must fit JSON."""
        name = f"importlib.import_module({function.__module__!r}).{function.__name__}"
        called = f"{name}(*json.loads({json.dumps(arguments)!r}))"
        return json.loads(self.run(f"import importlib, json; json.dumps({called})"))
