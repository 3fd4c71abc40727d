find_package(EnTT REQUIRED)
find_package(nlohmann_json REQUIRED)

candela_layer(scene USES core)
target_link_libraries(candela_scene PUBLIC EnTT::EnTT PRIVATE nlohmann_json::nlohmann_json)
