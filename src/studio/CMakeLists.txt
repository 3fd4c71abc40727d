find_package(Qt6 REQUIRED COMPONENTS Svg Widgets)
find_package(qt6advanceddocking REQUIRED)

candela_layer(studio USES runtime EXCLUDE main.cpp HEADERS <QtWidgets>)
target_link_libraries(candela_studio PUBLIC Qt6::Widgets ads::qt6advanceddocking PRIVATE Qt6::Svg)
target_compile_definitions(candela_studio PUBLIC QT_NO_KEYWORDS PRIVATE CANDELA_VERSION="${PROJECT_VERSION}")
# Its time goes in Qt and in the layers below, and it builds much sooner this way.
target_compile_options(candela_studio PRIVATE -O1)

add_executable(candela-studio main.cpp)
target_link_libraries(candela-studio PRIVATE candela_studio)
set_target_properties(candela-studio PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# It makes packages with the program beside it.
add_dependencies(candela-studio candela)
