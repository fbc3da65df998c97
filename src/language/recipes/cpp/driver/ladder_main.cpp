// The translation unit around a C++ function solution. The LADDER_ macros come from the command line.
// The recipe puts the solution's own first macros in place of the next line.
//CONFIGURATION
#include <bits/stdc++.h>

// Each of these needs those before it.
#include "ladder_nodes.hpp"
#include "driver.hpp"
#include "nodes.hpp"
#include "usage.hpp"

#ifdef LADDER_USING_STD
using namespace std;
#endif

// Line by line, so that what was printed before a crash can be seen.
[[gnu::constructor(101)]] static void ladder_show_prints() { setvbuf(stdout, nullptr, _IOLBF, 0); }

#define main ladder_own_main
#ifdef LADDER_OWN_NAMESPACE  // There the solution's names hide those of std.
#define LADDER_SCOPE ladder_own
namespace ladder_own {
#include "ladder_solution.cpp"
}
#else
#define LADDER_SCOPE
#include "ladder_solution.cpp"
#endif
#ifndef LADDER_SOURCE_ALONE
#undef main
#undef int

int main() {
    return ladder_driver::serve([](ladder_driver::Request ladder_request) {
        return
#include "ladder_entry.hpp"
        ;
    });
}
#endif
