find_package(nlohmann_json REQUIRED)
find_library(LUA lua REQUIRED)

candela_layer(runtime USES engine)
target_link_libraries(candela_runtime PRIVATE ${LUA} nlohmann_json::nlohmann_json)

# The part of the scripts' library that is written in Lua goes into the program.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS script/library.lua)
file(READ script/library.lua library)
file(CONFIGURE OUTPUT generated/runtime/script_library.inc CONTENT "R\"library(@library@)library\"\n" @ONLY)
target_include_directories(candela_runtime PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
