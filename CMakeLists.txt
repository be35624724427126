cmake_minimum_required(VERSION 3.18)
project(bulkhit VERSION 1.0.0 LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

function(bulkhit_strict target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow -Werror)
endfunction()

find_path(SIMDE_INCLUDE_DIR simde/x86/avx2.h REQUIRED)
add_subdirectory(src)
