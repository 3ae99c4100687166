name: lvmbook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.15
  - pip
  # conda-forge has no numba for this Python, so the libraries come from pyproject.toml.
  - pip:
      - --editable .[site,teach,test]
