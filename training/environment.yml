# The versions that the weights in vision/nn/weights/ were trained with.
channels:
  - conda-forge
dependencies:
  - python=3.11
  - pytorch-cpu=2.13.0
  - numpy=2.4.6
  - py-opencv=5.0.0
  - pillow=12.3.0
