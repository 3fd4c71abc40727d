#pragma once

#include <bitset>

#include "runtime/navigator.h"
#include "scene/settings.h"

namespace candela {

// What is held down, and what that does to a Navigator. Places are in its form.
class CameraControls {
public:
    enum class Drag : uint8_t { none, orbit, pan, look };
    enum class Key : uint8_t { right, left, up, down, back, forward, hurry };

    // It follows the scene's camera until a person moves it, and again after this.
    void follow() { free_ = false; }
    [[nodiscard]] bool is_free() const { return free_; }

    void begin_drag(Drag drag, dvec2 place);
    void end_drag() { drag_ = Drag::none; }
    void move_pointer(dvec2 place, dvec2 step);
    void turn_wheel(double notches, const Navigation& knobs);
    void set_key(Key key, bool down) { keys_[static_cast<size_t>(key)] = down; }

    // For when something else takes the input, and no release will come.
    void let_go();

    // Flies for a while, and says whether any key made it.
    bool step(double seconds, const Navigation& knobs);

    // The place at which a pan has begun, once. Answer with the depth there.
    std::optional<dvec2> take_question() { return std::exchange(question_, std::nullopt); }
    void answer(double depth);

    [[nodiscard]] Drag drag() const { return drag_; }
    [[nodiscard]] Navigator& navigator() { return navigator_; }

private:
    Navigator navigator_;
    bool free_ = false;
    Drag drag_ = Drag::none;
    std::bitset<7> keys_;
    dvec2 pointer_{0};
    std::optional<dvec2> question_;
    bool awaits_answer_ = false;
    double pace_ = 1;
};

}  // namespace candela
