//! Packed: hold each word in one integer, and chain together the words that agree outside a pair
//! of positions. A word's neighbours then lie on a few short chains, where an XOR picks them out.
//!
//! Improves on `bidirectional.rs` by making an index cheap enough to repay its cost: no string is
//! hashed, nothing is allocated for a word, and the inner loop has no branch to mispredict.
//! Time O(26²·N·L) at worst, space O(N·L).

use crate::trace;
use std::{array, hint, mem};

/// This node ends every chain. It leads back to itself, and is nobody's neighbour.
const END_OF_CHAIN: u32 = 0;
/// A word has at most 25 neighbours for each of its 10 letters, and an end may be listed too.
const MAX_NEIGHBOURS: usize = 256;

/// The end from which a word has been reached.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Neither,
    Begin,
    End,
}

pub fn ladder_length(begin_word: &str, end_word: &str, word_list: &[String]) -> i32 {
    trace::start!(begin_word);
    if begin_word == end_word {
        return 1;
    }
    trace::start!(end_word);
    // With the length a constant, packing is a load or two and the loops over pairs unroll.
    let search = match begin_word.len() {
        1 => Index::<1, 1>::search,
        2 => Index::<2, 1>::search,
        3 => Index::<3, 2>::search,
        4 => Index::<4, 2>::search,
        5 => Index::<5, 3>::search,
        6 => Index::<6, 3>::search,
        7 => Index::<7, 4>::search,
        8 => Index::<8, 4>::search,
        9 => Index::<9, 5>::search,
        10 => Index::<10, 5>::search,
        length => panic!("words have 1 to 10 letters, not {length}"),
    };
    search(begin_word, end_word, word_list)
}

/// Words of `L` letters, each on one chain for each of `PAIRS` pairs of positions.
/// Wildcard buckets would need twice as many chains, and halves of words far longer ones.
struct Index<const L: usize, const PAIRS: usize> {
    nodes: Vec<Node<PAIRS>>,
    /// A hash table of each chain's first node. Chains that collide are simply joined.
    heads: Vec<[u32; PAIRS]>,
}

struct Node<const PAIRS: usize> {
    word: u64,
    next: [u32; PAIRS],
    reached_from: Side,
}

impl<const L: usize, const PAIRS: usize> Index<L, PAIRS> {
    /// Whole bytes where they fit. The low six bits are enough to tell letters apart.
    const LETTER_BITS: usize = if L <= 8 { 8 } else { 6 };
    const LETTER_MASK: u64 = (1 << Self::LETTER_BITS) - 1;

    fn search(begin_word: &str, end_word: &str, word_list: &[String]) -> i32 {
        let mut index = Self::new(word_list);
        let mut growing = (Side::Begin, vec![index.add_end(begin_word, Side::Begin)]);
        let mut waiting = (Side::End, vec![index.add_end(end_word, Side::End)]);
        let mut found = [END_OF_CHAIN; MAX_NEIGHBOURS];
        let mut next_level = Vec::new();
        let mut length = 1;
        while !growing.1.is_empty() {
            if growing.1.len() > waiting.1.len() {
                mem::swap(&mut growing, &mut waiting);
            }
            let (side, frontier) = &mut growing;
            for own in frontier.drain(..) {
                let word = index.nodes[own as usize].word;
                trace::expand!(Self::unpack(word));
                let count = index.expand(own, *side, &mut found);
                for &neighbour in &found[..count] {
                    let node = &mut index.nodes[neighbour as usize];
                    if node.reached_from != Side::Neither {
                        trace::found!(Self::unpack(word), Self::unpack(node.word));
                        return length + 1;
                    }
                    trace::discover!(Self::unpack(node.word), Self::unpack(word));
                    node.reached_from = *side;
                    next_level.push(neighbour);
                }
            }
            mem::swap(frontier, &mut next_level);
            length += 1;
        }
        0
    }

    fn new(word_list: &[String]) -> Self {
        // Words share chains, so half as many slots as words is plenty, and kinder to the cache.
        let slots = (word_list.len() / 2).next_power_of_two();
        let mut heads = vec![[END_OF_CHAIN; PAIRS]; slots];
        let mut nodes = Vec::with_capacity(word_list.len() + 3);
        nodes.push(Node {
            word: u64::MAX,
            next: [END_OF_CHAIN; PAIRS],
            reached_from: Side::Neither,
        });
        // One `extend` of known length checks the capacity once, where `push` would for each word.
        let listed = word_list.iter().map(|word| Self::pack(word)).enumerate();
        let table = heads.as_mut_slice();
        nodes.extend(listed.map(move |(at, word)| Self::link(table, word, at + 1)));
        Self { nodes, heads }
    }

    /// Makes a word's node, and puts it at the front of each of its chains.
    #[inline(always)]
    fn link(heads: &mut [[u32; PAIRS]], word: u64, node: usize) -> Node<PAIRS> {
        let next = array::from_fn(|pair| {
            trace::candidate!();
            let slot = Self::slot(word, pair, heads.len());
            mem::replace(&mut heads[slot][pair], node as u32)
        });
        Node {
            word,
            next,
            reached_from: Side::Neither,
        }
    }

    /// Gives an end word a node. The dictionary may hold the word too, so every copy is marked.
    fn add_end(&mut self, word: &str, side: Side) -> u32 {
        let (word, own) = (Self::pack(word), self.nodes.len());
        self.nodes.push(Self::link(&mut self.heads, word, own));
        let mut next = own as u32;
        while next != END_OF_CHAIN {
            let node = &mut self.nodes[next as usize];
            if node.word == word {
                node.reached_from = side;
            }
            next = node.next[0];
        }
        own as u32
    }

    /// Puts the neighbours that `side` has not reached into `found`, and counts them.
    fn expand(&mut self, own: u32, side: Side, found: &mut [u32; MAX_NEIGHBOURS]) -> usize {
        let Node {
            word, next: after, ..
        } = self.nodes[own as usize];
        let mut before = [own; PAIRS];
        let mut count = 0;
        // The word's chains are walked side by side, so that their cache misses overlap.
        let mut cursors: [u32; PAIRS] = array::from_fn(|pair| self.head(word, pair));
        while cursors.iter().fold(0, |all, cursor| all | cursor) != END_OF_CHAIN {
            for (pair, cursor) in cursors.iter_mut().enumerate() {
                trace::candidate!();
                let node = &self.nodes[*cursor as usize];
                let difference = node.word ^ word;
                let [first, second] = Self::positions(pair);
                let is_neighbour = (difference & !first == 0) | (difference & !second == 0);
                // Matches are too random to predict, so every node is written, and few are counted.
                found[count % MAX_NEIGHBOURS] = *cursor;
                count += usize::from(is_neighbour & (node.reached_from != side));
                let next = node.next[pair];
                before[pair] = hint::select_unpredictable(next == own, *cursor, before[pair]);
                *cursor = next;
            }
        }
        // Nobody needs to find this word again, so it leaves its chains, and later walks are shorter.
        for pair in 0..PAIRS {
            self.nodes[before[pair] as usize].next[pair] = after[pair];
        }
        count
    }

    fn head(&self, word: u64, pair: usize) -> u32 {
        self.heads[Self::slot(word, pair, self.heads.len())][pair]
    }

    /// Fibonacci hashing of the letters outside `pair`: the product's top bits choose the slot.
    fn slot(word: u64, pair: usize, slots: usize) -> usize {
        let [first, second] = Self::positions(pair);
        let hash = (word & !(first | second)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((u128::from(hash) * slots as u128) >> 64) as usize
    }

    /// The bits of a pair's two letters. They lie far apart, since English words that share a
    /// whole beginning or ending are many, and would make long chains.
    fn positions(pair: usize) -> [u64; 2] {
        [pair, pair + PAIRS].map(|position| Self::LETTER_MASK << (position * Self::LETTER_BITS))
    }

    fn pack(word: &str) -> u64 {
        word.as_bytes()[..L].iter().rfold(0, |packed, &letter| {
            (packed << Self::LETTER_BITS) | (u64::from(letter) & Self::LETTER_MASK)
        })
    }

    /// Only the trace needs the letters back. Every lowercase letter has the bits 0x60 set.
    fn unpack(word: u64) -> [u8; L] {
        array::from_fn(|position| {
            ((word >> (position * Self::LETTER_BITS)) & Self::LETTER_MASK) as u8 | 0x60
        })
    }
}
