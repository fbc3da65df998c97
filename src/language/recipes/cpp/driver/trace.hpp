// The trace calls. They record nothing outside `ladder explain`.
#pragma once

// Contest templates often define these above their includes.
#pragma push_macro("int")
#undef int
#pragma push_macro("long")
#undef long
#pragma push_macro("double")
#undef double
#pragma push_macro("endl")
#undef endl
#pragma push_macro("min")
#undef min
#pragma push_macro("max")
#undef max

#include <atomic>
#include <cstdio>
#include <sstream>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>

namespace ladder_trace {

template <class Labelled, class = void> constexpr bool is_printable = false;
template <class Labelled>
constexpr bool is_printable<Labelled, std::void_t<decltype(std::declval<std::ostream&>() << std::declval<Labelled>())>> = true;
template <class Labelled, class = void> constexpr bool is_tuple = false;
template <class Labelled> constexpr bool is_tuple<Labelled, std::void_t<decltype(std::tuple_size<Labelled>::value)>> = true;
template <class Labelled, class = void> constexpr bool is_container = false;
template <class Labelled> constexpr bool is_container<Labelled, std::void_t<decltype(std::declval<Labelled>().begin())>> = true;

// A node that is written in braces, as in `trace.start({row, column})`, has this type.
using Cell = std::pair<long, long>;

// A pair, a tuple or a container is written as (1, 2), as in the other languages.
template <class Labelled> std::string label(const Labelled& node) {
    std::ostringstream out;
    if constexpr (is_printable<Labelled>) {
        out << node;
    } else {
        const char* separator = "";
        auto add = [&](const auto& part) { out << std::exchange(separator, ", ") << label(part); };
        out << '(';
        if constexpr (is_tuple<Labelled>) {
            std::apply([&](const auto&... parts) { (add(parts), ...); }, node);
        } else if constexpr (is_container<Labelled>) {
            for (const auto& part : node) add(part);
        } else {
            static_assert(is_container<Labelled>, "a traced node must be a pair, a tuple, a container, or have operator<<");
        }
        out << ')';
    }
    std::string text = out.str();
    for (char& letter : text) {
        if (letter == '\t' || letter == '\n') letter = ' ';
    }
    return text;
}

// Where this is false the calls are empty, and only their arguments' effects are left of them.
#ifdef LADDER_TRACED
constexpr bool is_on = true;
#else
constexpr bool is_on = false;
#endif

inline std::atomic<unsigned long> candidates{0};
inline std::FILE* const events = is_on ? std::fopen("/proc/self/fd/4", "a") : nullptr;

struct Calls {
    long line = 0;

    Calls at(long source_line) const { return {source_line}; }
    void candidate() const {
        if constexpr (is_on) candidates++;
    }
    template <class NodeType = Cell>
    void start(const NodeType& node) const { record('s', node); }
    template <class NodeType = Cell>
    void expand(const NodeType& node) const { record('e', node); }
    template <class NodeType = Cell, class FromType = Cell>
    void discover(const NodeType& node, const FromType& from) const { record('d', node, from); }
    template <class NodeType = Cell, class FromType = Cell>
    void relax(const NodeType& node, const FromType& from) const { record('r', node, from); }
    template <class NodeType = Cell, class Number>
    void estimate(const NodeType& node, const Number& left) const { record('h', node, left); }
    template <class FromType = Cell, class NodeType = Cell>
    void found(const FromType& from, const NodeType& node) const { record('f', from, node); }

    template <class... Nodes> void record([[maybe_unused]] char kind, [[maybe_unused]] const Nodes&... nodes) const {
        if constexpr (is_on) {
            if (!events) return;
            std::string text = std::string{'!', kind, ' '} + std::to_string(candidates) + ' ' + std::to_string(line);
            ((text += '\t' + label(nodes)), ...);
            text += '\n';
            std::fwrite(text.data(), 1, text.size(), events);
            // A function's reply goes to the same file, and must not land inside an event.
            std::fflush(events);
        }
    }
};

// Reports the candidates that were tested after the last event.
inline struct Ending {
    ~Ending() { Calls{}.record('c'); }
} ending;

}  // namespace ladder_trace

inline constexpr ladder_trace::Calls trace;

#pragma pop_macro("int")
#pragma pop_macro("long")
#pragma pop_macro("double")
#pragma pop_macro("endl")
#pragma pop_macro("min")
#pragma pop_macro("max")
