"""The widget that carries a view's messages over the kernel's own channel. widget.js is the other end."""

from collections import defaultdict
from html import escape
from pathlib import Path
from typing import Any

from explainer.host import exchange, wire
from explainer.links import href
from explainer.notebook import resources
from explainer.notebook.cell import Cell
from explainer.views.common.host import Host, current_host
from explainer.views.pages import MENU

try:
    import anywidget
    import traitlets
    from IPython.display import DisplayHandle, display
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "Views in a notebook need the extra “notebook”. "
        'In the project’s folder, run: pip install ".[notebook]"',
        name=error.name,
    ) from None


class LiveView(anywidget.AnyWidget):
    """A page in a cell. Whatever is read from it is as the screen shows it now."""

    _esm = Path(__file__).with_name("widget.js").read_text("utf-8")
    _settings = traitlets.Dict().tag(sync=True)
    _verdict = traitlets.Unicode().tag(sync=True)
    # The browser counts these, since marimo reruns cells only when the browser changes a widget.
    edits = traitlets.Int(0).tag(sync=True)

    def __init__(self, cell: Cell, page: str) -> None:
        self._cell, self._page = cell, page
        self._pieces: dict[str, bytearray] = defaultdict(bytearray)
        self._caption = DisplayHandle()
        self._is_captioned = False
        settings = {
            "page": page,
            "tab": cell.tab,
            "menu": {name: {"title": entry.title, "path": entry.path} for name, entry in MENU.items()},
            "version": resources.version(),
            "caption": f"explainer-{self._caption.display_id}",
        }
        super().__init__(_settings=settings, _verdict=self.verdict)
        self.on_msg(self._receive)

    @property
    def verdict(self) -> str:
        """The result, as a sentence."""
        return f"This is the page “{MENU[self._page].title}”."

    @property
    def link(self) -> str:
        """The address that `notebook.view` and the app open. It cannot carry pictures or a large table."""
        return href(MENU[self._page].path, self._state.link_for_others()).removeprefix(".")

    @property
    def _state(self) -> Any:
        return self._cell.state(self._page)

    def __repr__(self) -> str:
        return self.verdict

    def _ipython_display_(self) -> None:
        """Without a kernel, JupyterLab shows nothing of a widget. So the verdict is an output of its own."""
        bundle, metadata = self._repr_mimebundle_()
        display(bundle | {"text/plain": "(a live view)"}, metadata=metadata, raw=True)
        self._caption.display(self._caption_bundle(), raw=True)
        self._is_captioned = True

    def _caption_bundle(self) -> dict[str, str]:
        # widget.js hides this class while the view is live. "tex2jax_ignore" keeps a $ in a name as it is.
        classes = f"{self._settings['caption']} tex2jax_ignore mathjax_ignore"
        paragraph = (
            f'<p class="{classes}">{escape(self._verdict)} <i>Run this cell for the live view.</i></p>'
        )
        return {"text/plain": self._verdict, "text/html": paragraph}

    def _receive(self, _widget: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        request = message["id"]
        self._pieces[request] += b"".join(buffers)
        if not message["isLast"]:
            return

        def progress(fraction: float, doing: str) -> None:
            self.send({"id": request, "isLast": False}, [wire.pack({"progress": (fraction, doing)})])

        packet = bytes(self._pieces.pop(request))
        reply = wire.pack({"refusal": exchange.OUR_FAULT})
        token = current_host.set(Host(progress=progress))
        try:
            reply = (
                resources.read(message["resource"]) if "resource" in message else self._cell.answer(packet)
            )
        finally:  # the browser waits for a reply, even after an error or an interrupt
            current_host.reset(token)
            self.send({"id": request, "isLast": True}, [reply])

    @traitlets.observe("edits")
    def _update_verdict(self, _change: object) -> None:
        self._verdict = self.verdict
        if self._is_captioned:
            self._caption.update(self._caption_bundle(), raw=True)
