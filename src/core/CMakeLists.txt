find_package(TBB REQUIRED)
find_package(glm REQUIRED)

candela_layer(core)
target_link_libraries(candela_core PUBLIC TBB::tbb glm::glm-header-only)

find_library(XXHASH xxhash REQUIRED)
find_library(UTF8PROC utf8proc REQUIRED)
target_link_libraries(candela_core PRIVATE ${UTF8PROC} ${XXHASH})
