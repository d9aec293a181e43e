import nbformat
from jupyter_server.services.contents.filemanager import FileContentsManager
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tttlib.notebook_files import WIDGET_VIEW
from tttlib.widgets import play


def test_a_server_with_the_hook_saves_our_pictures_and_other_widgets(tmp_path):
    data, metadata = play()._repr_mimebundle_()
    outputs = [
        new_output("display_data", data, metadata=metadata),
        new_output("display_data", {WIDGET_VIEW: data[WIDGET_VIEW]}),
        new_output("stream", text="hello"),
    ]
    notebook = new_notebook(cells=[new_markdown_cell(), new_code_cell(outputs=outputs)])
    hook = "tttlib.course.saving.keep_pictures"
    server = FileContentsManager(root_dir=str(tmp_path), pre_save_hook=hook)
    server.save({"type": "notebook", "content": notebook}, "a.ipynb")
    server.save({"type": "file", "format": "text", "content": "text"}, "a.txt")
    ours, other, _ = nbformat.read(tmp_path / "a.ipynb", 4).cells[1].outputs
    assert (set(ours.data), set(other.data)) == ({"text/html", "text/plain"}, {WIDGET_VIEW})
