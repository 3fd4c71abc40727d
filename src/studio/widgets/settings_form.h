#pragma once

#include <QWidget>

#include "scene/settings.h"

namespace candela::studio {

// Some of the settings, from their descriptions.
class SettingsForm : public QWidget {
public:
    using Change = std::function<void(const std::string& key, const std::string& value)>;

    // A key that ends in a dot stands for all that begin with it.
    SettingsForm(const std::vector<std::string_view>& keys, const Change& change);

    void show_settings(const Settings& settings);

private:
    std::map<std::string, QWidget*> editors_;
    std::optional<Settings> shown_;
};

}  // namespace candela::studio
