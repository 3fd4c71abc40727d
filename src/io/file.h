#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string_view>

#include "core/error.h"

namespace candela {

using Bytes = std::span<const unsigned char>;

std::string_view as_text(Bytes bytes);
Bytes as_bytes(std::string_view text);

// A regular file's content, mapped for reading.
class MappedFile {
public:
    explicit MappedFile(const std::filesystem::path& path);
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;
    ~MappedFile();

    [[nodiscard]] Bytes bytes() const& { return {static_cast<const unsigned char*>(address_), size_}; }
    void bytes() const&& = delete;

private:
    void* address_ = nullptr;
    std::size_t size_ = 0;
};

// Of a file's bytes, as hexadecimal digits.
std::string content_hash(const std::filesystem::path& path);

// Both paths are canonical.
bool lies_within(const std::filesystem::path& file, const std::filesystem::path& folder);

// Candela's folder under the one that an XDG variable names, or else under `usual` in the user's home. It is empty
// where there is neither.
std::filesystem::path user_folder(const char* variable, const std::filesystem::path& usual);

// Fails with the cause where a download left something else in place of the file.
void refuse_placeholder(Bytes bytes);

// Writes beside `path` and renames over it, so a failure leaves an earlier file whole. It makes missing folders.
Result<> write_file(const std::filesystem::path& path, Bytes content);

// Once this returns, a file that was renamed into that folder outlasts a loss of power.
Result<> flush_folder(const std::filesystem::path& folder);

// Finds out before a long job that write_file() would fail.
Result<> check_writable(const std::filesystem::path& path);

}  // namespace candela
