#include "support/process.h"

#include <csignal>
#include <thread>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/stopwatch.h"

namespace candela::testing {
namespace {

std::vector<char*> pointers_to(Words& words) {
    std::vector<char*> pointers;
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    return pointers;
}

}  // namespace

Process::Process(Words words, const std::filesystem::path& log, Words variables) : log_(log) {
    for (char** variable = environ; *variable != nullptr; ++variable) {
        const std::string_view own = *variable;
        const std::string_view name = own.substr(0, own.find('=') + 1);
        if (std::ranges::none_of(variables, [&](const std::string& given) { return given.starts_with(name); }))
            variables.emplace_back(own);
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addchdir_np(&actions, log.parent_path().c_str());
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    const int error = posix_spawnp(&id_, words[0].c_str(), &actions, nullptr, pointers_to(words).data(),
                                   pointers_to(variables).data());
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) fail("can't run {}", words[0]);
}

Process::~Process() {
    if (id_ == 0) return;
    kill(id_, SIGTERM);
    waitpid(id_, nullptr, 0);
}

int Process::finish() {
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    EXPECT_THAT(said(), ::testing::Not(HasSubstr("Validation")));
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

bool eventually(const std::function<bool()>& condition) {
    for (const Stopwatch clock; clock.seconds() < 90; std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
        if (condition()) return true;
    }
    return false;
}

}  // namespace candela::testing
