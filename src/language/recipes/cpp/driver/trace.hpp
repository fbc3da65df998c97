// The trace calls. They record nothing outside `ladder explain`.
#pragma once

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>

namespace ladder_trace {

template <class T, class = void> constexpr bool is_printable = false;
template <class T>
constexpr bool is_printable<T, std::void_t<decltype(std::declval<std::ostream&>() << std::declval<T>())>> = true;
template <class T, class = void> constexpr bool is_tuple = false;
template <class T> constexpr bool is_tuple<T, std::void_t<decltype(std::tuple_size<T>::value)>> = true;

// A pair, a tuple or a container is written as (1, 2), as in the other languages.
template <class T> std::string label(const T& node) {
    std::ostringstream out;
    if constexpr (is_printable<T>) {
        out << node;
    } else {
        const char* separator = "";
        auto add = [&](const auto& part) { out << std::exchange(separator, ", ") << label(part); };
        out << '(';
        if constexpr (is_tuple<T>) {
            std::apply([&](const auto&... parts) { (add(parts), ...); }, node);
        } else {
            for (const auto& part : node) add(part);
        }
        out << ')';
    }
    std::string text = out.str();
    for (char& letter : text) {
        if (letter == '\t' || letter == '\n') letter = ' ';
    }
    return text;
}

inline std::atomic<unsigned long> candidates{0};
inline std::FILE* const events = std::getenv("LADDER_TRACE") ? std::fopen("/proc/self/fd/4", "a") : nullptr;

struct Calls {
    long line = 0;

    Calls at(long source_line) const { return {source_line}; }
    void off() const {}
    void candidate() const { candidates++; }
    template <class N> void start(const N& node) const { record('s', node); }
    template <class N> void expand(const N& node) const { record('e', node); }
    template <class N, class F> void discover(const N& node, const F& from) const { record('d', node, from); }
    template <class N, class F> void relax(const N& node, const F& from) const { record('r', node, from); }
    template <class F, class N> void found(const F& from, const N& node) const { record('f', from, node); }

    template <class... Nodes> void record(char kind, const Nodes&... nodes) const {
        if (!events) return;
        std::string text = std::string{'!', kind, ' '} + std::to_string(candidates) + ' ' + std::to_string(line);
        ((text += '\t' + label(nodes)), ...);
        text += '\n';
        std::fwrite(text.data(), 1, text.size(), events);
        // A function's reply goes to the same file, and must not land inside an event.
        std::fflush(events);
    }
};

// This reports the candidates that were tested after the last event.
inline struct Ending {
    ~Ending() { Calls{}.record('c'); }
} ending;

}  // namespace ladder_trace

inline constexpr ladder_trace::Calls trace;
