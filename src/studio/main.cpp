#include "studio/start.h"

int main(int count, char** words) { return candela::studio::run(count, words); }
