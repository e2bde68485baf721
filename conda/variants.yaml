# The oldest system that the package runs on. rattler-build reads this file beside the recipe.
c_stdlib:
  - if: osx
    then: macosx_deployment_target
    else: sysroot
c_stdlib_version:
  - if: osx
    then: "13.3" # earlier versions lack std::to_chars for floats
    else: "2.28"
