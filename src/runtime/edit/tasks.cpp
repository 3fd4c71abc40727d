#include "runtime/edit/tasks.h"

namespace candela {

Tasks::~Tasks() {
    for (Task& task : tasks_) task.stop = true;
}

uint64_t Tasks::add(std::string label, std::function<void(const Monitor&)> work, std::function<void(bool)> done) {
    Task& task = tasks_.emplace_back(++last_id_, std::move(label), std::move(done));
    task.thread = std::async(std::launch::async, [this, &task, work = std::move(work)] {
        work({[&](std::string_view /*stage*/, double share) { task.share = share; }, &task.stop});
        task.ended = true;
        wake_();
    });
    return task.id;
}

void Tasks::cancel(uint64_t id) {
    const auto task = std::ranges::find(tasks_, id, &Task::id);
    if (task != tasks_.end() && !task->stop.exchange(true)) std::exchange(task->done, {})(true);
}

void Tasks::finish() {
    while (true) {
        const auto task = std::ranges::find_if(tasks_, [](const Task& one) { return one.ended.load(); });
        if (task == tasks_.end()) return;
        const std::function<void(bool)> done = std::move(task->done);
        tasks_.erase(task);
        if (done) done(false);
    }
}

std::vector<Tasks::Status> Tasks::running() const {
    std::vector<Status> all;
    for (const Task& task : tasks_) {
        if (task.done && !task.label.empty()) all.emplace_back(task.id, task.label, task.share);
    }
    return all;
}

}  // namespace candela
