find_package(SDL2 REQUIRED)
# Its own package file would look for the libraries of back ends that aren't used.
find_library(IMGUI imgui REQUIRED)

candela_layer(player USES runtime)
target_link_libraries(candela_player PRIVATE SDL2::SDL2 ${IMGUI})

list(JOIN CANDELA_GLSLC "\",\"" words)
set_property(SOURCE shader_reloader.cpp PROPERTY COMPILE_DEFINITIONS CANDELA_GLSLC="${words}")
