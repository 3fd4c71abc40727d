#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include <gmock/gmock.h>

#include "core/error.h"

namespace candela::testing {

using ::testing::HasSubstr;

// A new, empty folder that goes when this does.
class Folder {
public:
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder() { std::filesystem::remove_all(path_); }

    std::filesystem::path operator/(std::string_view name) const { return path_ / name; }
    std::filesystem::path write(std::string_view name, std::string_view content);

private:
    std::filesystem::path path_;
};

std::string read(const std::filesystem::path& path);

template <class T>
std::string message_of(const Result<T>& result) {
    return result ? "no error" : result.error().message;
}

}  // namespace candela::testing
