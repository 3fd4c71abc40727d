find_package(EnTT REQUIRED)

candela_layer(scene USES core)
target_link_libraries(candela_scene PUBLIC EnTT::EnTT)
