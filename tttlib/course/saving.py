"""A hook for a Jupyter server that saves notebooks itself, as in real-time collaboration."""

from typing import Any

from tttlib.notebook_files import WIDGET_VIEW


def keep_pictures(model: dict[str, Any], **_: Any) -> None:
    """Take our live widgets out of a notebook that is about to be saved, leaving their pictures.

    This is a `ContentsManager.pre_save_hook`. Without collaboration, the page has done it already.
    """
    if model.get("type") != "notebook":
        return
    for cell in (model.get("content") or {}).get("cells", []):
        for output in cell.get("outputs", []):
            if "tttlib" in output.get("metadata", {}):
                output["data"].pop(WIDGET_VIEW, None)
