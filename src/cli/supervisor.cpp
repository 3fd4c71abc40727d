#include "cli/supervisor.h"

#include <csignal>
#include <print>

#include <malloc.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/progress_bar.h"
#include "core/text.h"

namespace candela::cli {
namespace {

// In memory that both processes have.
struct BatchProgress {
    size_t next = 0;
    size_t failures = 0;
    Error::Kind last_failure = Error::Kind::failure;
};

void announce(const Outcome& outcome, BatchProgress& progress) {
    if (isatty(STDERR_FILENO) != 0) std::fputs("\r\033[K", stderr);
    std::println("{}", outcome.json());
    std::fflush(stdout);
    if (outcome.status >= Outcome::Status::failed) {
        ++progress.failures;
        progress.last_failure = outcome.error.kind;
        std::println(stderr, "candela: {}", printable(outcome.error.message));
    }
    ++progress.next;
}

// It gives the worker's status, as waitpid() has it.
int work_until(size_t end, const Batch& batch, bool quiet, BatchProgress& progress) {
    const pid_t parent = getpid();
    const pid_t worker = fork();
    if (worker < 0) fail("can't start a process: {}", std::generic_category().message(errno));
    if (worker == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        // What one model frees is kept for the next, since fresh pages would cost a small one a tenth of its time.
        // NOLINTBEGIN(concurrency-mt-unsafe): there is one thread.
        mallopt(M_MMAP_THRESHOLD, 32 << 20);
        mallopt(M_TRIM_THRESHOLD, 64 << 20);
        // NOLINTEND(concurrency-mt-unsafe)
        const Result<> result = guarded([&] {
            ProgressBar bar(quiet);
            if (getppid() != parent) return;
            run_batch(
                batch, progress.next, end, [&](const Outcome& outcome) { announce(outcome, progress); },
                batch.items.size() == 1 ? bar.monitor() : Monitor{});
        });
        if (!result) std::println(stderr, "candela: {}", printable(result.error().message));
        _exit(result ? 0 : 1);
    }
    int status = 0;
    while (waitpid(worker, &status, 0) < 0 && errno == EINTR) continue;
    return status;
}

}  // namespace

void supervise(const Batch& batch, bool quiet) {
    void* memory = mmap(nullptr, sizeof(BatchProgress), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    const auto unmap = [](BatchProgress* shared) { munmap(shared, sizeof(BatchProgress)); };
    const std::unique_ptr<BatchProgress, decltype(unmap)> progress(new (memory) BatchProgress);

    const size_t count = batch.items.size();
    // The next model is loading while one is drawn, so after a crash that one is tried alone.
    for (bool alone = false; progress->next < count;) {
        const size_t end = alone ? progress->next + 1 : count;
        const Stopwatch clock;
        const int status = work_until(end, batch, quiet, *progress);
        const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
        if (progress->last_failure == Error::Kind::cancelled || signal == SIGINT || signal == SIGPIPE)
            throw Failure(stopped_batch);
        if (progress->next < end && alone) {
            const std::filesystem::path& model = batch.items[progress->next].model;
            const std::string cause = signal == SIGKILL ? "was killed, most likely for lack of memory"
                                      : signal != 0     ? formatted("crashed with signal {}", signal)
                                                        : "ended early";
            announce({.model = model,
                      .status = Outcome::Status::crashed,
                      .seconds = clock.seconds(),
                      .error = {formatted("{}: the process that drew it {}", model.string(), cause)}},
                     *progress);
        }
        alone = progress->next < end;
    }
    if (progress->failures == 0) return;
    throw Failure({formatted("{} of {} models failed", progress->failures, count),
                   count == 1 ? progress->last_failure : Error::Kind::failure});
}

}  // namespace candela::cli
