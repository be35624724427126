# With Emscripten, the target `playground` leaves the whole page in the build's playground/ folder.

# Every compiler checks the C file, which is ordinary C.
add_library(playground_calls OBJECT playground.c)
target_link_libraries(playground_calls PUBLIC bulkhit::static)
bulkhit_strict(playground_calls)
if(NOT EMSCRIPTEN)
  return()
endif()

set(site "${PROJECT_BINARY_DIR}/playground")
set(exports malloc last_error select_points fill_triangle index_walls slide_circles mark_overlaps
  cast_rays)
list(JOIN exports ",_" exports)

# Given a name that ends in .wasm, Emscripten writes no JavaScript: bulkhit.js loads the module.
# Its memory never grows, since that would detach the page's typed arrays.
add_executable(playground)
set_target_properties(playground PROPERTIES SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY "${site}")
target_link_libraries(playground PRIVATE playground_calls)
target_link_options(playground PRIVATE
  --no-entry -sINITIAL_MEMORY=64MB -sTOTAL_STACK=1MB -sEXPORTED_FUNCTIONS=_${exports})

file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.html *.css *.js *.svg)
foreach(file IN LISTS files)
  configure_file(${file} "${site}/${file}" COPYONLY)
endforeach()
