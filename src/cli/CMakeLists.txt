find_package(CLI11 REQUIRED)

candela_layer(cli USES player EXCLUDE main.cpp)
target_link_libraries(candela_cli PRIVATE CLI11::CLI11)
# A development build reloads its shaders from the checkout.
set_property(SOURCE arguments.cpp PROPERTY COMPILE_DEFINITIONS
  CANDELA_VERSION="${PROJECT_VERSION}" CANDELA_SHADERS="$<$<CONFIG:Debug>:${PROJECT_SOURCE_DIR}/src>")

add_executable(candela main.cpp)
target_link_libraries(candela PRIVATE candela_cli)
set_target_properties(candela PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# A copy in a package finds its libraries beside it, before any of the environment's.
target_link_options(candela BEFORE PRIVATE "LINKER:-rpath,$ORIGIN/lib")
