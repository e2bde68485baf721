# All that the build and the tests need, for an ordinary user. ./make creates it where there is no apt:
#
#   conda env create --file environment.yml && conda activate lexigrow
name: lexigrow
channels: [conda-forge]
dependencies:
  # Building
  - c-compiler
  - cxx-compiler
  - cmake
  - ninja
  - pkg-config
  - cli11
  - eigen
  - fmt=12.1 # the one that spdlog 1.17 is built with
  - icu
  - libabseil
  - libarchive
  - libboost-headers
  - libhwy
  - libprotobuf
  - mujs
  - nlohmann_json
  - spdlog
  - tomlplusplus
  - xxhash
  - zlib
  # The Python package
  - python
  - pip
  - pybind11
  - scikit-build-core
  - numpy
  - pandas
  - tqdm
  # Testing
  - gtest
  - gmock
  - pytest
  - gensim
  - networkx
  - protobuf
  - python-xxhash
  - scipy
  - selenium
  - git
  - librsvg
  - qpdf
  - r-base
  - r-bit64
  - r-jsonlite
  - r-knitr
  - r-processx
  - r-remotes
  - r-reticulate
  - r-testthat
  - zstd
