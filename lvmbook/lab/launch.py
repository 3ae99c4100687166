"""Start JupyterLab on a folder of chapters."""

from collections.abc import Sequence
from pathlib import Path

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyterlab.labapp import LabApp

FIRST_CHAPTER = "00-start-here.ipynb"


def launch(folder: Path, options: Sequence[str]) -> None:
    """Serve the folder, and show the first chapter in a browser. `options` go to JupyterLab."""
    settings = [
        f"--ServerApp.root_dir={folder.absolute()}",
        f"--LabApp.default_url=/lab/tree/{FIRST_CHAPTER}",
        "--allow-root",  # in a container there is often no other user
        "--MappingKernelManager.transport_encryption=auto",  # or other users could read the outputs
        f"--ServerApp.contents_manager_class={__package__}.stale_widgets.Contents",
        f"--ServerApp.kernel_spec_manager_class={__name__}.Kernels",
        f"--LabApp.extra_labextensions_path={Path(__file__).with_name('extensions')}",
        # Left alone, JupyterLab would go online for news, updates and extensions.
        f"--LabApp.app_settings_dir={Path(__file__).with_name('settings')}",
        "--LabApp.extension_manager=readonly",
    ]
    LabApp.launch_instance(argv=[*settings, *options])


class Kernels(KernelSpecManager):
    """Gives advice on a NameError from the start, when the reader may have imported nothing."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        if kernel_name == "python3":
            spec.argv = [*spec.argv, "--ext=lvmbook.show.name_errors"]
        return spec
