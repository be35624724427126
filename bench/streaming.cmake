# The program against only parsing its input. The target builds the program too.
if(TARGET bulkhit_cli)
  add_executable(bulkhit-bench-streaming "${CMAKE_CURRENT_LIST_DIR}/streaming.c")
  target_compile_definitions(bulkhit-bench-streaming PRIVATE _XOPEN_SOURCE=700
    PROGRAM="$<TARGET_FILE:bulkhit_cli>")
  target_include_directories(bulkhit-bench-streaming SYSTEM PRIVATE "${CSV_INCLUDE_DIR}")
  target_link_libraries(bulkhit-bench-streaming PRIVATE "${CSV_LIBRARY}" m)
  add_dependencies(bulkhit-bench-streaming bulkhit_cli)
  bulkhit_strict(bulkhit-bench-streaming)
endif()
