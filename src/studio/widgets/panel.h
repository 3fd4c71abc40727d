#pragma once

#include <QWidget>

#include "runtime/edit/editor.h"
#include "studio/text.h"

namespace candela::studio {

// What a dock holds. It follows the editor only while it shows.
class Panel : public QWidget {
public:
    explicit Panel(Editor& followed) : editor(followed) {}

    virtual void refresh() = 0;

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

    Editor& editor;
};

// Something that any thread may call to have `work` done on the object's.
inline std::function<void()> queued(QObject* object, std::function<void()> work) {
    return [object, work = std::move(work)] { QMetaObject::invokeMethod(object, work, Qt::QueuedConnection); };
}

}  // namespace candela::studio
