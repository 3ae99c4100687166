"""Show a still in place of each saved widget that no kernel is left to drive.

JupyterLab would show "Error displaying widget", although the still is saved beside the widget.
"""

from typing import Any

from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from nbformat import NotebookNode

VIEW = "application/vnd.jupyter.widget-view+json"
PATIENCE_SECONDS = 2


class Contents(AsyncLargeFileManager):
    """Changes what is sent to the browser, and never the file."""

    async def get(self, path: str, *arguments: Any, **options: Any) -> dict[str, Any]:
        model = await super().get(path, *arguments, **options)
        if model["type"] == "notebook" and model["content"]:
            live = await self._live_widgets(model["path"])
            if live is not None:
                retire(model["content"], live)
        return model

    async def _live_widgets(self, path: str) -> set[str] | None:
        """The ids of those in this notebook's kernel, or None if it is too busy to say."""
        server: Any = self.parent
        if not await server.session_manager.session_exists(path=path):
            return set()
        session = await server.session_manager.get_session(path=path)
        client = server.kernel_manager.get_kernel(session["kernel"]["id"]).client()
        try:
            reply = await client.comm_info(reply=True, timeout=PATIENCE_SECONDS)
        except TimeoutError:
            return None
        finally:
            client.shell_channel.stop()
        return set(reply["content"]["comms"])


def retire(notebook: NotebookNode, live: set[str]) -> None:
    """Leave only the fallback of each widget that is not live, nor saved with its state."""
    saved = notebook.metadata.get("widgets", {}).get(VIEW.replace("view", "state"), {})
    usable = live | set(saved.get("state", ()))
    for cell in notebook.cells:
        for output in list(cell.get("outputs", ())):
            data = output.get("data", {})
            if VIEW in data and data[VIEW].get("model_id") not in usable:
                del data[VIEW]
                if set(data) <= {"text/plain"}:  # a progress bar, which leaves nothing to see
                    cell.outputs.remove(output)
