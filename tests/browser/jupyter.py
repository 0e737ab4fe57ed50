"""A real JupyterLab on loopback, with its own settings and nothing that looks for news or updates."""

import secrets
import sys

import nbformat
from playwright.sync_api import expect

from tests.browser.driving import Server

LIVE = '.host-stage[data-source="python"]'


class JupyterLab(Server):
    def __init__(self, folder):
        super().__init__(folder / "data")
        self.folder, self.token = folder, secrets.token_hex()
        settings = folder / "home/JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/apputils-extension"
        settings.mkdir(parents=True, exist_ok=True)
        (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')

    def command(self):
        homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        environment = {name: str(self.folder / "home" / name) for name in homes}
        program = f"import os; os.environ.update({environment}); import jupyterlab.labapp as lab; lab.main()"
        return [
            *(sys.executable, "-c", program, "--no-browser", "--allow-root", "--expose-app-in-browser"),
            *("--ip=127.0.0.1", f"--port={self.port}", f"--IdentityProvider.token={self.token}"),
            f"--ServerApp.root_dir={self.folder}",
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
        ]

    def stop(self, *_):
        self.process.terminate()  # unlike a kill, this ends its kernels too
        self.process.wait()

    __exit__ = stop

    def write(self, name, *sources):
        kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        nbformat.write(
            nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), self.folder / name
        )

    def open(self, page, name):
        page.goto(f"{self.url}/doc/tree/{name}?token={self.token}")
        return Notebook(page)


class Notebook:
    def __init__(self, page):
        self.page = page
        self.cells = page.locator(".jp-Notebook .jp-Cell")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'",
            timeout=120_000,
        )

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, args]) => void (await jupyterapp.commands.execute(name, args))", [name, arguments]
        )

    def choose(self, number):
        self.page.evaluate("at => { jupyterapp.shell.currentWidget.content.activeCellIndex = at }", number)

    def run(self, number):
        self.choose(number)
        self.command("notebook:run-cell")
        return self.cells.nth(number).locator(".jp-OutputArea")

    def view(self, number):
        """Once Python has answered it."""
        self.cells.nth(number).scroll_into_view_if_needed()
        view = self.cells.nth(number).frame_locator("iframe")
        expect(view.locator(LIVE)).to_be_visible()
        return view
