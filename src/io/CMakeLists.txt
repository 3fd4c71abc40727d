foreach(package assimp draco EXPAT FastFloat libjpeg-turbo meshoptimizer nlohmann_json OpenEXR PNG SDL2 simdjson
    WebP ZLIB zstd)
  find_package(${package} REQUIRED)
endforeach()
find_library(SDL_IMAGE SDL2_image REQUIRED)
find_library(ZIP zip REQUIRED)

candela_layer(io USES scene)
target_link_libraries(candela_io PRIVATE
  assimp::assimp draco::draco EXPAT::EXPAT FastFloat::fast_float libjpeg-turbo::turbojpeg meshoptimizer::meshoptimizer
  nlohmann_json::nlohmann_json OpenEXR::OpenEXR PNG::PNG SDL2::SDL2 ${SDL_IMAGE} simdjson::simdjson WebP::webp
  ${ZIP} ZLIB::ZLIB zstd::libzstd_shared)
