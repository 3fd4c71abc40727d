#include "core/text.h"

#include <gtest/gtest.h>

namespace candela {
namespace {

TEST(Text, NumbersAreReadAsPeopleTypeThem) {
    EXPECT_EQ(parse_numbers("1, -2.5 ,+3e2"), (std::vector<double>{1, -2.5, 300}));
    EXPECT_EQ(parse_number(".5"), 0.5);
}

TEST(Text, WhatIsNotOneFiniteNumberIsRefused) {
    for (const char* text : {"", "nan", "inf", "1e999", "1.5x", "1 2", "--1"}) EXPECT_FALSE(parse_number(text)) << text;
    EXPECT_TRUE(parse_numbers("1,,2").empty());
}

TEST(Text, ANameCannotDriveATerminal) {
    EXPECT_EQ(printable("a\033[2J\rb").find_first_of("\033\r"), std::string::npos);
    EXPECT_EQ(printable("café 灯"), "café 灯");
}

}  // namespace
}  // namespace candela
