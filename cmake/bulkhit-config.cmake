# find_package(bulkhit) gives bulkhit::static, bulkhit::shared, and bulkhit::bulkhit, which follows
# BUILD_SHARED_LIBS just as it does when bulkhit is built inside a project.

include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/bulkhit-targets.cmake")

if(NOT TARGET bulkhit::bulkhit)
  add_library(bulkhit::bulkhit INTERFACE IMPORTED)
  if(BUILD_SHARED_LIBS)
    target_link_libraries(bulkhit::bulkhit INTERFACE bulkhit::shared)
  else()
    target_link_libraries(bulkhit::bulkhit INTERFACE bulkhit::static)
  endif()
endif()
