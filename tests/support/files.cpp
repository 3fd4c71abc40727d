#include "support/files.h"

#include <cstdlib>

#include "io/file.h"

namespace candela::testing {

Folder::Folder() {
    std::string pattern = std::filesystem::temp_directory_path() / "candela-test-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr) fail("can't make {}", pattern);
    path_ = std::filesystem::canonical(pattern);
}

std::filesystem::path Folder::write(std::string_view name, std::string_view content) {
    value_or_fail(write_file(path_ / name, as_bytes(content)));
    return path_ / name;
}

std::string read(const std::filesystem::path& path) {
    const MappedFile file(path);
    return std::string(as_text(file.bytes()));
}

}  // namespace candela::testing
