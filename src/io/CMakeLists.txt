foreach(package draco FastFloat libjpeg-turbo meshoptimizer OpenEXR PNG simdjson WebP ZLIB)
  find_package(${package} REQUIRED)
endforeach()

candela_layer(io USES scene)
target_link_libraries(candela_io PRIVATE
  draco::draco FastFloat::fast_float libjpeg-turbo::turbojpeg meshoptimizer::meshoptimizer
  OpenEXR::OpenEXR PNG::PNG simdjson::simdjson WebP::webp ZLIB::ZLIB)
