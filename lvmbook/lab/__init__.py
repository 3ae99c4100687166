"""JupyterLab, as the `lvmbook` command sets it up."""
