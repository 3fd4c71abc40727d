find_package(xsimd REQUIRED)

candela_layer(shading USES core)
target_link_libraries(candela_shading PUBLIC xsimd)
