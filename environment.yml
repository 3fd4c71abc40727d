name: candela
channels: [conda-forge]
dependencies:
  # Build
  - gxx=15
  - cmake=4
  - ninja
  - ccache
  - shaderc
  # Checks
  - clang-22  # The headers that clang-tidy reads in place of GCC's.
  - clang-tools=22
  - compiler-rt22  # libFuzzer.
  - gtest
  - mypy
  - numpy
  - ruff
  # Everywhere
  - cli11
  - entt
  - glm
  - tbb-devel
  - xsimd
  # Files
  - assimp=6
  - draco
  - expat
  - fast_float
  - libjpeg-turbo
  - libpng
  - libutf8proc
  - libwebp
  - libzip
  - meshoptimizer=1
  - nlohmann_json
  - openexr=3
  - sdl2_image
  - simdjson
  - xxhash
  - zlib
  - zstd
  # CPU renderer
  - embree=4
  - openimagedenoise=2
  # GPU renderer, and the software driver that tests run on
  - libvulkan-headers
  - libvulkan-loader
  - mesa-lavapipe
  - vulkan-memory-allocator=3
  - vulkan-validation-layers
  # Scripts
  - lua=5.4
  # The viewer, and the input that its tests give it
  - imgui
  - sdl2
  - xdotool
  # The studio
  - libgl-devel  # Qt asks for it, though nothing here draws with OpenGL.
  - qt6-advanced-docking-system
  - qt6-main
