//! The graph of dependencies. A node is uniform unless a path leads from it to a source.

use chiaro_ir::{Function, Value};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Node(u32);

impl Node {
    /// Depends on nothing.
    pub(super) const UNIFORM: Self = Self(0);
}

/// What a node stands for, where a message or a summary needs to know.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning {
    /// Nothing but the nodes that it leads to.
    Join,
    /// Control flow within this `if`, `switch`, `break if` or short circuit.
    Branch(Value),
    /// A load, a parameter or a call whose result may differ between invocations.
    Source(Value),
    /// A source that a call of this function gives back, in its result or through a pointer.
    Callee(Value, Function),
    /// A load that can be made uniform if the nodes that it leads to are.
    Load(Value),
    /// The [`Load`](Self::Load)s in a callee on which what it gives back depends.
    CalleeLoads,
    /// The control flow in which the function is called.
    CallSite,
    Param(u8),
    /// What a pointer parameter points to on entry.
    Contents(u8),
}

#[derive(Clone, Copy)]
struct Record {
    meaning: Meaning,
    edges: [Node; 2],
    /// The last search that reached it, and from where.
    seen: u32,
    from: Node,
}

#[derive(Default)]
pub(super) struct Graph {
    records: Vec<Record>,
    /// The last two nodes that needed a new node to join them, and that node.
    last_join: ([Node; 2], Node),
    search: u32,
    queue: Vec<Node>,
}

impl Graph {
    pub(super) fn clear(&mut self) {
        self.records.clear();
        self.last_join = Default::default();
        self.records.reserve(128);
        self.add(Meaning::Join, Node::UNIFORM, Node::UNIFORM);
    }

    pub(super) fn add(&mut self, meaning: Meaning, first: Node, second: Node) -> Node {
        self.records.push(Record { meaning, edges: [first, second], seen: 0, from: Node::UNIFORM });
        Node(self.records.len() as u32 - 1)
    }

    pub(super) fn leaf(&mut self, meaning: Meaning) -> Node {
        self.add(meaning, Node::UNIFORM, Node::UNIFORM)
    }

    /// A node that depends on both. Most joins need no new one.
    pub(super) fn join(&mut self, first: Node, second: Node) -> Node {
        let leads = |from: Node, to: Node| {
            to == Node::UNIFORM || from == to || self.records[from.0 as usize].edges.contains(&to)
        };
        if leads(first, second) {
            return first;
        }
        if leads(second, first) {
            return second;
        }
        // One value is often stored to many variables in a row, which asks for the same join.
        if self.last_join.0 != [first, second] {
            self.last_join = ([first, second], self.add(Meaning::Join, first, second));
        }
        self.last_join.1
    }

    /// A node for the start of a loop. It depends on `entry`, and [`close`](Self::close) later adds
    /// the edge to the end of the loop.
    pub(super) fn open(&mut self, entry: Node) -> Node {
        self.add(Meaning::Join, entry, Node::UNIFORM)
    }

    pub(super) fn close(&mut self, opened: Node, end: Node) {
        self.records[opened.0 as usize].edges[1] = end;
    }

    pub(super) fn meaning(&self, node: Node) -> Meaning {
        self.records[node.0 as usize].meaning
    }

    /// Forgets which nodes have been reached.
    pub(super) fn start_search(&mut self) {
        self.search += 1;
    }

    /// Visits the nodes that `start` leads to and that this search has not reached, the nearest first.
    pub(super) fn explore(&mut self, start: Node, mut visit: impl FnMut(Node, Meaning)) {
        self.queue.clear();
        self.reach(start, Node::UNIFORM);
        let mut at = 0;
        while let Some(&node) = self.queue.get(at) {
            let Record { meaning, edges, .. } = self.records[node.0 as usize];
            visit(node, meaning);
            edges.into_iter().for_each(|next| self.reach(next, node));
            at += 1;
        }
    }

    fn reach(&mut self, node: Node, from: Node) {
        let record = &mut self.records[node.0 as usize];
        if node != Node::UNIFORM && record.seen != self.search {
            (record.seen, record.from) = (self.search, from);
            self.queue.push(node);
        }
    }

    /// A test of whether a path leads from a node to a source, along the graph's edges and `more`.
    pub(super) fn leads_to_source(&self, more: &[(Node, Node)]) -> impl Fn(Node) -> bool + use<> {
        let sources = self.nodes().filter(|(_, record)| {
            matches!(record.meaning, Meaning::Source(_) | Meaning::Callee(..))
        });
        let backwards = self.edges(more).map(|(from, to)| (to, from));
        let reached = self.spread(sources.map(|(node, _)| node).collect(), backwards);
        move |node| reached[node.0 as usize]
    }

    /// The nodes to which a path leads from any of `starts`, along the graph's edges and `more`.
    pub(super) fn reached_from(
        &self,
        starts: Vec<Node>,
        more: &[(Node, Node)],
    ) -> impl Iterator<Item = Node> {
        let reached = self.spread(starts, self.edges(more));
        self.nodes().map(|(node, _)| node).filter(move |node| reached[node.0 as usize])
    }

    fn nodes(&self) -> impl Iterator<Item = (Node, &Record)> {
        (0..).map(Node).zip(&self.records)
    }

    fn edges(&self, more: &[(Node, Node)]) -> impl Iterator<Item = (Node, Node)> {
        let own = self.nodes().flat_map(|(node, record)| record.edges.map(|to| (node, to)));
        own.chain(more.iter().copied())
    }

    /// For each node, whether these edges lead to it from one that is `pending`.
    fn spread(
        &self,
        mut pending: Vec<Node>,
        edges: impl Iterator<Item = (Node, Node)>,
    ) -> Vec<bool> {
        // The edges out of each node form a chain: each has its end, and the place of the one before.
        let (mut last_out, mut chains) = (vec![None; self.records.len()], Vec::new());
        for (from, to) in edges {
            chains.push((to, last_out[from.0 as usize].replace(chains.len() as u32)));
        }
        let mut reached = vec![false; self.records.len()];
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut reached[node.0 as usize], true) {
                let mut next = last_out[node.0 as usize];
                while let Some((to, before)) = next.map(|at| chains[at as usize]) {
                    pending.push(to);
                    next = before;
                }
            }
        }
        reached
    }

    /// The branches on the way by which the search came to a node, from its start.
    pub(super) fn branches_to(&self, node: Node) -> Vec<Value> {
        let path =
            std::iter::successors(Some(node), |node| Some(self.records[node.0 as usize].from));
        let meanings =
            path.take_while(|&node| node != Node::UNIFORM).map(|node| self.meaning(node));
        let mut branches: Vec<Value> = meanings
            .filter_map(
                |meaning| if let Meaning::Branch(inst) = meaning { Some(inst) } else { None },
            )
            .collect();
        branches.reverse();
        branches
    }
}
