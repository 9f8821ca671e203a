name: timerlab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - ijava=1.4.0
  - jupyterlab
  - nbclient
