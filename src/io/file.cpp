#include "io/file.h"

#include <cerrno>
#include <ctime>
#include <random>
#include <system_error>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/digest.h"
#include "core/text.h"

namespace candela {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_system(std::string_view action) {
    fail("can't {}: {}", action, std::generic_category().message(errno));
}

class Descriptor {
public:
    Descriptor(const fs::path& path, int flags, std::string_view action)
        : number_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {
        if (number_ < 0) fail_system(action);
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(number_); }

    [[nodiscard]] int number() const { return number_; }

private:
    int number_;
};

// A new file beside a target. It is removed unless it replaces the target.
class Replacement {
public:
    explicit Replacement(const fs::path& target)
        : target_(prepare(target)),
          path_(target_.parent_path() / formatted(".candela-{:08x}.tmp", std::random_device{}())),
          file_(path_, O_WRONLY | O_CREAT | O_EXCL, "write it") {}
    Replacement(const Replacement&) = delete;
    Replacement& operator=(const Replacement&) = delete;
    ~Replacement() { unlink(path_.c_str()); }

    void replace_target(Bytes content) {
        while (!content.empty()) {
            const ssize_t written = write(file_.number(), content.data(), content.size());
            if (written < 0 && errno != EINTR) fail_system("write it");
            if (written > 0) content = content.subspan(static_cast<std::size_t>(written));
        }
        struct stat earlier{};
        if (stat(target_.c_str(), &earlier) == 0) fchmod(file_.number(), earlier.st_mode & 0777);
        if (fdatasync(file_.number()) != 0 || rename(path_.c_str(), target_.c_str()) != 0) fail_system("write it");
    }

private:
    static fs::path prepare(const fs::path& target) {
        fs::path real = fs::weakly_canonical(fs::absolute(target));
        if (fs::exists(real) && !fs::is_regular_file(real)) fail("can't write it: it is a folder or a device");
        std::error_code error;
        fs::create_directories(real.parent_path(), error);
        if (error) fail("can't make its folder: {}", error.message());
        return real;
    }

    fs::path target_;
    fs::path path_;
    Descriptor file_;
};

}  // namespace

std::string_view as_text(Bytes bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

Bytes as_bytes(std::string_view text) { return {reinterpret_cast<const unsigned char*>(text.data()), text.size()}; }

MappedFile::MappedFile(const fs::path& path) {
    const Descriptor file(path, O_RDONLY | O_NONBLOCK, "open it");
    struct stat status{};
    if (fstat(file.number(), &status) != 0) fail_system("read it");
    if (!S_ISREG(status.st_mode)) fail("it is a folder or a device, not a file");
    if (status.st_size == 0) return;
    // A file that is being saved may be cut short at any moment, and reading a mapping past its end is fatal.
    const bool fresh = std::abs(std::time(nullptr) - status.st_mtime) < 10;
    void* address = fresh ? mmap(nullptr, status.st_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                          : mmap(nullptr, status.st_size, PROT_READ, MAP_PRIVATE, file.number(), 0);
    if (address == MAP_FAILED) fail_system("read it");
    address_ = address;
    size_ = status.st_size;
    for (size_t done = 0; fresh && done < size_;) {
        const ssize_t count = read(file.number(), static_cast<char*>(address) + done, size_ - done);
        if (count <= 0) {
            munmap(address_, size_);
            fail("it changed while it was being read");
        }
        done += count;
    }
}

MappedFile::~MappedFile() {
    if (address_ != nullptr) munmap(address_, size_);
}

std::string content_hash(const std::filesystem::path& path) {
    const MappedFile file(path);
    return Digest().add_all(file.bytes()).text();
}

bool lies_within(const std::filesystem::path& file, const std::filesystem::path& folder) {
    const std::filesystem::path relative = file.lexically_relative(folder);
    return !relative.empty() && *relative.begin() != "..";
}

std::filesystem::path user_folder(const char* variable, const std::filesystem::path& usual) {
    const auto value_of = [](const char* key) {
        const char* value = std::getenv(key);  // NOLINT(concurrency-mt-unsafe): nothing here sets it.
        return std::filesystem::path(value == nullptr ? "" : value);
    };
    const std::filesystem::path base = value_of(variable).is_absolute() ? value_of(variable) : value_of("HOME") / usual;
    return base.is_absolute() ? base / "candela" : std::filesystem::path();
}

void refuse_placeholder(Bytes bytes) {
    if (bytes.empty()) fail("the file is empty");
    const std::string start = lower_case(trim(without_byte_order_mark(as_text(bytes).substr(0, 256))));
    if (start.starts_with("version https://git-lfs"))
        fail("this is a Git LFS pointer; `git lfs pull` fetches the file");
    if (start.starts_with("<!doctype html") || start.starts_with("<html")) {
        fail("this is a saved HTML page; download the raw file instead");
    }
}

Result<> write_file(const fs::path& path, Bytes content) {
    return guarded([&] { Replacement(path).replace_target(content); }, path.string());
}

Result<> flush_folder(const fs::path& folder) {
    const auto flush = [&] {
        // Some file systems have no such step.
        if (fsync(Descriptor(folder, O_RDONLY | O_DIRECTORY, "flush it").number()) != 0 && errno != EINVAL)
            fail_system("flush it");
    };
    return guarded(flush, folder.string());
}

Result<> check_writable(const fs::path& path) {
    return guarded([&] { const Replacement replacement(path); }, path.string());
}

}  // namespace candela
