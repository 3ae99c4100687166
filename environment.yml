name: lvmbook
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - anywidget>=0.9.13
  - av>=14,<19
  - ipywidgets>=8.1
  - joblib>=1.4
  - jupyterlab>=4.3
  - lazy-loader>=0.4
  - librosa>=0.11
  - matplotlib-base>=3.9
  - numba>=0.61
  - numpy>=2.0
  - pandas>=2.2
  - pillow>=10
  - pysoundfile>=0.13
  - scipy>=1.13
  - soxr-python>=0.5
  - threadpoolctl>=3.5
  - tqdm>=4.66
  # For the tests
  - hypothesis>=6.100
  - nbval>=0.11
  - pytest>=8
  - pytest-xdist>=3.8
  - scikit-learn>=1.5
  - pip
  - pip:
      - mir-eval==0.8.2
      - playwright>=1.48
      - --editable .[site,teach]
