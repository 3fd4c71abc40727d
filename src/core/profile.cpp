#include "core/profile.h"

namespace candela {
namespace {

thread_local Profile* collecting = nullptr;

}  // namespace

Profile::Profile() : outer_(collecting) { collecting = this; }

Profile::~Profile() { collecting = outer_; }

Zone::Zone(std::string_view name) : profile_(collecting) {
    if (profile_ == nullptr) return;
    index_ = profile_->spans_.size();
    profile_->spans_.push_back({.name = name, .start_ms = profile_->now_ms(), .depth = profile_->depth_++});
}

Zone::~Zone() {
    if (profile_ == nullptr) return;
    Span& span = profile_->spans_[index_];
    span.milliseconds = profile_->now_ms() - span.start_ms;
    --profile_->depth_;
}

}  // namespace candela
