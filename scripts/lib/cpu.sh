# shellcheck shell=bash
# For instrumented builds, in which the avx512 backend is slow to compile.

# The CMake option that leaves it out where this CPU could not run it.
avx512_option() {
    grep -qsw avx512vl /proc/cpuinfo && echo -DBULKHIT_AVX512=ON || echo -DBULKHIT_AVX512=OFF
}
