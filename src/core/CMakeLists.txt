find_package(TBB REQUIRED)
find_package(glm REQUIRED)

candela_layer(core)
target_link_libraries(candela_core PUBLIC TBB::tbb glm::glm-header-only)

find_library(XXHASH xxhash REQUIRED)
target_link_libraries(candela_core PRIVATE ${XXHASH})
