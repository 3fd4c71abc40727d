#include "studio/widgets/events.h"

#include <QUrl>

#include "runtime/edit/project_files.h"
#include "studio/text.h"

namespace candela::studio {

std::string_view key_name(const QKeyEvent& event) {
    // By Linux's key codes from 0, which X11 and Wayland give with 8 added.
    constexpr std::string_view names =
        " escape 1 2 3 4 5 6 7 8 9 0 - = backspace tab q w e r t y u i o p [ ] return left_ctrl "
        "a s d f g h j k l ; ' ` left_shift \\ z x c v b n m , . / right_shift keypad_* left_alt space capslock "
        "f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 numlock scrolllock keypad_7 keypad_8 keypad_9 keypad_- keypad_4 keypad_5 "
        "keypad_6 keypad_+ keypad_1 keypad_2 keypad_3 keypad_0 keypad_.    f11 f12        "
        "keypad_enter right_ctrl keypad_/ printscreen right_alt  home up pageup left right end down pagedown insert "
        "delete";
    for (const auto [code, name] : std::views::enumerate(names | std::views::split(' '))) {
        if (code + 8 == event.nativeScanCode()) return std::string_view(name);
    }
    return {};
}

std::vector<std::filesystem::path> files_in(const QMimeData& dragged) {
    std::vector<std::filesystem::path> files;
    for (const QUrl& url : dragged.urls()) {
        if (url.isLocalFile() && kind_of_file(path_of(url.toLocalFile())) != FileKind::other)
            files.push_back(path_of(url.toLocalFile()));
    }
    return files;
}

}  // namespace candela::studio
