#pragma once

#include <QLabel>
#include <QLineEdit>
#include <QListWidget>

#include "studio/widgets/panel.h"

namespace candela::studio {

// The project's models, scripts and environment maps, and those that the scene uses from elsewhere.
class Assets : public Panel {
public:
    Assets(Editor& followed, QAction* importing);

    void refresh() override;
    // The project's folder has changed.
    void outdate();

    // The folders that hold what is listed.
    [[nodiscard]] std::set<std::filesystem::path> folders() const;

    std::function<void(const std::filesystem::path&)> on_place;
    std::function<void()> on_listed;

private:
    void list(const std::vector<std::filesystem::path>& files);
    void filter();
    void make_next_thumbnail();

    QListWidget* list_;
    QLineEdit* search_ = new QLineEdit;
    QLabel* hint_;
    std::vector<std::filesystem::path> files_;
    std::optional<std::pair<std::filesystem::path, std::set<std::filesystem::path>>>
        listed_;  // The project, and the scene's assets.
    std::map<std::filesystem::path, std::pair<Digest, QIcon>> thumbnails_;
    bool listing_ = false;
    bool drawing_ = false;
};

}  // namespace candela::studio
