#include "io/assimp/isolation.h"

#include <csignal>
#include <cstdio>
#include <fstream>

#include <malloc.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/error.h"

namespace candela {
namespace {

// It lies before the text and is written last, so a copy that died leaves zeros.
struct Outcome {
    enum class Kind : uint8_t { died, returned, failed, out_of_memory } kind;
    uint64_t size;
};

[[noreturn]] void work_and_exit(const std::function<std::string()>& work, unsigned seconds, size_t bytes, FILE* file) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::signal(SIGALRM, SIG_DFL);
    alarm(seconds);
    // Large blocks that are freed are used again as small ones are, and not given back to be faulted in afresh.
    mallopt(M_MMAP_MAX, 0);         // NOLINT(concurrency-mt-unsafe): a forked process has one thread.
    mallopt(M_TRIM_THRESHOLD, -1);  // NOLINT(concurrency-mt-unsafe)
    size_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    const rlim_t most = pages * sysconf(_SC_PAGESIZE) + bytes;
    for (const auto& [resource, value] : {std::pair{RLIMIT_AS, most}, {RLIMIT_CORE, 0}}) {
        const rlimit limit{value, value};
        setrlimit(resource, &limit);
    }

    using enum Outcome::Kind;
    const Result<std::string> result = guarded(work);
    const std::string& text = result ? *result : result.error().message;
    const Outcome outcome{result                                       ? returned
                          : result.error().kind == Error::Kind::memory ? out_of_memory
                                                                       : failed,
                          text.size()};
    std::fseek(file, sizeof(outcome), SEEK_SET);
    if (std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fseek(file, 0, SEEK_SET) == 0)
        std::fwrite(&outcome, sizeof(outcome), 1, file);
    std::fflush(file);
    _exit(0);
}

}  // namespace

std::string run_isolated(const std::function<std::string()>& work, unsigned seconds, size_t bytes) {
    const auto close = [](FILE* file) { std::fclose(file); };
    const std::unique_ptr<FILE, decltype(close)> file(fdopen(memfd_create("candela", MFD_CLOEXEC), "w+"));
    const pid_t copy = file ? fork() : -1;
    if (copy < 0) fail("can't start a process to read it: {}", std::generic_category().message(errno));
    if (copy == 0) work_and_exit(work, seconds, bytes, file.get());
    int status = 0;
    while (waitpid(copy, &status, 0) < 0 && errno == EINTR) continue;

    using enum Outcome::Kind;
    Outcome outcome{};
    if (pread(fileno(file.get()), &outcome, sizeof(outcome), 0) != sizeof(outcome) || outcome.kind == died) {
        if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
            fail("reading it took more than the limit of {} s for a file of its size", seconds);
        fail("it is damaged in a way that crashed its reader");
    }
    if (outcome.kind == out_of_memory)
        fail("out of memory: reading it took more than the limit of {} MiB for a file of its size", bytes >> 20);
    std::string text(outcome.size, '\0');
    std::fseek(file.get(), sizeof(outcome), SEEK_SET);
    if (std::fread(text.data(), 1, text.size(), file.get()) != text.size()) throw std::bad_alloc();
    if (outcome.kind == failed) fail("{}", text);
    return text;
}

}  // namespace candela
