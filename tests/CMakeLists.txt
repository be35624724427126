if(CMAKE_CROSSCOMPILING)
  return() # Criterion's workers run their program anew, which defeats emulators
endif()

if(BULKHIT_CLI AND EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/cli/CMakeLists.txt")
  add_subdirectory(cli)
endif()

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(CRITERION QUIET IMPORTED_TARGET criterion)
  pkg_check_modules(GMP QUIET IMPORTED_TARGET gmp)
endif()
if(NOT CRITERION_FOUND OR NOT GMP_FOUND)
  bulkhit_skip("the library's tests" "pkg-config, Criterion and GMP")
  return()
endif()

add_library(bulkhit_oracle STATIC oracle/exact.c oracle/judges.c)
target_include_directories(bulkhit_oracle PUBLIC . "${bulkhit_SOURCE_DIR}/include")
target_link_libraries(bulkhit_oracle PUBLIC PkgConfig::GMP m)
target_compile_options(bulkhit_oracle PUBLIC -ffp-contract=off)
bulkhit_strict(bulkhit_oracle)

add_executable(test_oracle oracle/oracle_test.c)
target_link_libraries(test_oracle PRIVATE bulkhit_oracle PkgConfig::CRITERION)
add_test(NAME oracle COMMAND test_oracle)

file(GLOB toolkit_sources CONFIGURE_DEPENDS toolkit*.c)
if(toolkit_sources)
  foreach(bits 32 64)
    add_executable(test_toolkit_f${bits} ${toolkit_sources})
    target_compile_definitions(test_toolkit_f${bits} PRIVATE BH_BITS=${bits}
      DATA_DIRECTORY="${bulkhit_SOURCE_DIR}/../shared/data")
    target_link_libraries(test_toolkit_f${bits} PRIVATE bulkhit_check bulkhit_oracle PkgConfig::CRITERION)
    add_test(NAME toolkit_f${bits} COMMAND test_toolkit_f${bits})
  endforeach()
endif()
