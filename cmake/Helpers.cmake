# What the folders' build files share.

# Gives a target the project's warnings.
function(bulkhit_strict target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow
    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes>" "$<$<BOOL:${BULKHIT_WERROR}>:-Werror>")
  if(MINGW) # whose isnan and isfinite warn of a branch that they do not take
    target_compile_options(${target} PRIVATE -Wno-float-conversion)
  endif()
endfunction()

# Says that a part is left out for lack of something: bulkhit_skip("the program" "libcsv-dev").
function(bulkhit_skip part lacking)
  if(BULKHIT_REQUIRE_ALL)
    message(FATAL_ERROR "bulkhit cannot build ${part} without ${lacking}.")
  endif()
  message(NOTICE "bulkhit: skipping ${part}, for lack of ${lacking}")
endfunction()
