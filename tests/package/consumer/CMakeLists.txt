# Someone else's project, in one language, that takes bulkhit in one of the ways that CMake offers.
cmake_minimum_required(VERSION 3.18)
project(consumer LANGUAGES ${LANGUAGE})

if(WAY STREQUAL "find_package")
  find_package(bulkhit 1.0 REQUIRED)
elseif(WAY STREQUAL "add_subdirectory")
  add_subdirectory("${BULKHIT}" bulkhit)
elseif(WAY STREQUAL "FetchContent")
  include(FetchContent)
  FetchContent_Declare(bulkhit GIT_REPOSITORY "${BULKHIT}" GIT_TAG "${TAG}")
  FetchContent_MakeAvailable(bulkhit)
endif()

set(source_C main.c)
set(source_CXX main.cpp)
set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 11)
# A package's header would otherwise count as the system's, and its warnings would be hidden.
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)

foreach(library bulkhit static shared)
  add_executable(with_${library} ${source_${LANGUAGE}})
  target_compile_options(with_${library} PRIVATE -Wall -Wextra -Wpedantic -Wconversion -Werror)
  target_link_libraries(with_${library} PRIVATE bulkhit::${library})
endforeach()
