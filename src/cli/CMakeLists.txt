find_package(CLI11 REQUIRED)

candela_layer(cli USES engine EXCLUDE main.cpp)
target_link_libraries(candela_cli PRIVATE CLI11::CLI11)
target_compile_definitions(candela_cli PRIVATE CANDELA_VERSION="${PROJECT_VERSION}")

add_executable(candela main.cpp)
target_link_libraries(candela PRIVATE candela_cli)
set_target_properties(candela PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
