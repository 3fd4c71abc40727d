# Nearly every file reads these, and parsing them would be almost half of a build.
set(CANDELA_COMMON_HEADERS algorithm chrono expected filesystem format functional list map memory mutex numeric ranges
  glm/glm.hpp glm/gtc/quaternion.hpp)
list(TRANSFORM CANDELA_COMMON_HEADERS REPLACE ".+" "<\\0>")

# candela_layer(NAME [USES layer...] [EXCLUDE file...] [HEADERS to_precompile...]) makes the folder src/NAME into the library candela_NAME.
# The folder may include its own headers, those of USES, and those that they may include.
# Any other include fails the build.
function(candela_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;EXCLUDE;HEADERS")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  file(GLOB_RECURSE texts CONFIGURE_DEPENDS *.cpp *.h *.glsl *.comp *.vert *.frag *.rgen *.rchit *.rahit)
  list(TRANSFORM arg_EXCLUDE PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
  list(REMOVE_ITEM sources ${arg_EXCLUDE})

  add_library(candela_${name} STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/includes.checked)
  target_include_directories(candela_${name} PUBLIC ${PROJECT_SOURCE_DIR}/src)

  if(name STREQUAL core OR arg_HEADERS)
    target_precompile_headers(candela_${name} PRIVATE ${CANDELA_COMMON_HEADERS} ${arg_HEADERS})
  else()
    target_precompile_headers(candela_${name} REUSE_FROM candela_core)
  endif()

  set(allowed ${name})
  foreach(used IN LISTS arg_USES)
    target_link_libraries(candela_${name} PUBLIC candela_${used})
    get_target_property(inherited candela_${used} CANDELA_MAY_INCLUDE)
    list(APPEND allowed ${inherited})
  endforeach()
  list(REMOVE_DUPLICATES allowed)
  set_target_properties(candela_${name} PROPERTIES CANDELA_MAY_INCLUDE "${allowed}")

  list(JOIN allowed "|" pattern)
  add_custom_command(
    OUTPUT includes.checked
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR} -DLAYER=${name} -DALLOWED=${pattern}
            -P ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake
    COMMAND ${CMAKE_COMMAND} -E touch includes.checked
    DEPENDS ${texts} ${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake
    COMMENT "Checking the includes of ${name}"
    VERBATIM)
endfunction()
