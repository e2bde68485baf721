# rattler-build build --recipe conda/recipe.yaml --channel conda-forge
recipe:
  name: lexigrow
  version: 0.3.0

source:
  path: ..

outputs:
  - package:
      name: lexigrow
    build:
      script: >-
        ${{ PYTHON }} -m pip install . --no-build-isolation --no-deps
        -C cmake.define.CMAKE_PREFIX_PATH=$PREFIX -C cmake.define.CMAKE_INSTALL_RPATH=$PREFIX/lib
    requirements:
      build:
        - ${{ compiler('c') }}
        - ${{ compiler('cxx') }}
        - ${{ stdlib('c') }}
        - cmake
        - ninja
        - pkg-config
        - libprotobuf
      host:
        - cli11
        - eigen
        - fmt=12.1 # the one that spdlog 1.17 is built with
        - icu
        - libabseil
        - libarchive
        - libboost-headers
        - libhwy
        - libprotobuf
        - if: x86_64 # conda-forge builds it for no other processor
          then: mujs
        - nlohmann_json
        - spdlog
        - tomlplusplus
        - xxhash
        - zlib
        - python
        - pip
        - pybind11
        - scikit-build-core
        - pandas # so that the Python is one for which it has been built
      run:
        - python
        - if: x86_64
          then: mujs
        - numpy
        - pandas
        - tqdm
    tests:
      - script:
          - lexigrow run demo --out demo
          - python -c "import lexigrow; print(lexigrow.open('demo').vectors().shape)"

  - package:
      name: r-lexigrow
    build:
      noarch: generic
      script: R CMD INSTALL r
    requirements:
      host:
        - r-base
        - r-jsonlite
        - r-processx
      run:
        - ${{ pin_subpackage('lexigrow', upper_bound='x.x.x') }}
        - r-base
        - r-jsonlite
        - r-processx
    tests:
      - script:
          - Rscript -e 'dim(lexigrow::vectors(lexigrow::run("demo", out = "demo")))'

about:
  summary: Simulates how children's word knowledge grows from child-directed speech
  license: MIT
  license_file: LICENSE
