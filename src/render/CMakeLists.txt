find_package(meshoptimizer REQUIRED)

candela_layer(render USES scene shading)
target_link_libraries(candela_render PRIVATE meshoptimizer::meshoptimizer)
