# What scripts/demo runs. It needs only the library.
add_executable(bulkhit_demo demo.c race.c sample.c)
target_compile_definitions(bulkhit_demo PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(bulkhit_demo PRIVATE bulkhit::bulkhit m)
bulkhit_strict(bulkhit_demo)
