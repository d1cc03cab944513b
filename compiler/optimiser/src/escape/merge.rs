//! Where paths meet. The objects that are still needed on each path are matched one to one, and their fields become
//! parameters. An object that finds no match is allocated before the jump.

use cezve_ir::{Block, Edge, Terminator, Value, Values};
use smallvec::SmallVec;

use super::Attempt;
use super::state::State;

#[derive(Clone)]
pub struct Arrival {
    pub from: Block,
    pub state: State,
    /// Values of the original function.
    pub args: Values,
}

/// A loop's header as it was entered, which the back edges must match.
pub struct Header {
    state: State,
    roots: Values,
    names: Vec<Value>,
}

/// One value for each path.
type Row = SmallVec<[Value; 2]>;

/// Where the merged state keeps a value.
#[derive(Clone, Copy)]
enum Cell {
    Root(usize),
    Field(usize, usize),
}

/// The rows of matched objects, and of the real values that they and the roots hold.
#[derive(Default)]
struct Matching {
    objects: Vec<Row>,
    leaves: Vec<(Cell, Row)>,
}

impl Attempt<'_, '_> {
    pub(super) fn jump(&mut self, mut arrival: Arrival, target: Block) {
        let Some(header) = self.headers.remove(&target) else { return self.arrivals[target].push(arrival) };
        let args = loop {
            let roots = [header.roots.clone(), self.roots(&arrival, &header.names)];
            match self.match_up(&[&header.state, &arrival.state], &roots, |_| false) {
                Ok(matching) => break matching.leaves.iter().map(|(_, row)| row[1]).collect(),
                Err(row) if header.state.object(row[0]).is_some() => {
                    self.plan.real_in_loop.insert((target, row[0]));
                    self.has_failed = true;
                    break Values::new();
                }
                Err(row) => _ = self.materialise(&mut arrival.state, arrival.from, row[1]),
            }
        };
        self.function[arrival.from].terminator = Terminator::Jump(Edge { target, args });
        self.headers.insert(target, header);
    }

    /// The state at the start of a block, unless nothing leads there.
    pub(super) fn merge(&mut self, block: Block) -> Option<State> {
        let mut arrivals = std::mem::take(&mut self.arrivals[block]);
        let first = arrivals.first()?;
        // A jump is put back only once its arguments are known.
        if self.function[first.from].terminator != Terminator::Unreachable {
            return arrivals.pop().map(|arrival| arrival.state);
        }
        let names = first.state.names.iter().map(|name| name.0);
        let is_everywhere = |name| arrivals.iter().all(|other| other.state.names.iter().any(|pair| pair.0 == name));
        let names: Vec<_> =
            names.filter(|&name| is_everywhere(name) && self.plan.liveness.is_live(name, block)).collect();
        let (roots, matching) = loop {
            let roots: Vec<_> = arrivals.iter().map(|arrival| self.roots(arrival, &names)).collect();
            let states: Vec<_> = arrivals.iter().map(|arrival| &arrival.state).collect();
            match self.match_up(&states, &roots, |site| self.plan.real_in_loop.contains(&(block, site))) {
                Ok(matching) => break (roots, matching),
                Err(row) => arrivals.iter_mut().zip(row).for_each(|(arrival, value)| {
                    self.materialise(&mut arrival.state, arrival.from, value);
                }),
            }
        };

        let is_header = self.body.loop_writes.contains_key(&block);
        let old_parameters = std::mem::take(&mut self.function[block].parameters);
        let mut roots = roots.into_iter().next()?;
        let mut state = State::default();
        for row in &matching.objects {
            let mut versions = arrivals.iter().zip(row).filter_map(|(arrival, &site)| arrival.state.object(site));
            let mut object = versions.next()?.clone();
            object.constructor = object.constructor.or_else(|| versions.find_map(|other| other.constructor));
            state.objects.push(object);
        }
        let mut edges: Vec<_> = arrivals.iter().map(|_| Edge::to(block)).collect();
        for (cell, row) in matching.leaves {
            let (slot, old) = match cell {
                Cell::Root(index) => (&mut roots[index], old_parameters.get(index).copied()),
                Cell::Field(object, index) => (&mut state.objects[object].fields[index], None),
            };
            if old.is_some() || is_header || row.iter().any(|&value| value != row[0]) {
                self.function[block].parameters.extend(old);
                *slot = old.unwrap_or_else(|| self.function.add_parameter(block, self.function[row[0]].ty));
                edges.iter_mut().zip(row).for_each(|(edge, value)| edge.args.push(value));
            }
        }
        for (arrival, edge) in arrivals.iter().zip(edges) {
            self.function[arrival.from].terminator = Terminator::Jump(edge);
        }
        let named = old_parameters.iter().chain(&names).copied().zip(roots.iter().copied());
        state.names = named.filter(|&(name, value)| name != value || state.object(value).is_some()).collect();
        if is_header {
            self.headers.insert(block, Header { state: state.clone(), roots, names });
        }
        Some(state)
    }

    fn roots(&self, arrival: &Arrival, names: &[Value]) -> Values {
        arrival.args.iter().chain(names).map(|&value| self.current(&arrival.state, value)).collect()
    }

    /// The error is a row whose virtual objects cannot stay so.
    fn match_up(
        &self,
        states: &[&State],
        roots: &[Values],
        is_banned: impl Fn(Value) -> bool,
    ) -> Result<Matching, Row> {
        let mut matching = Matching::default();
        let root = |index: usize| (Cell::Root(index), roots.iter().map(|values| values[index]).collect());
        let mut pending: Vec<(Cell, Row)> = (0..roots[0].len()).rev().map(root).collect();
        while let Some((cell, row)) = pending.pop() {
            let objects: SmallVec<[_; 2]> = states.iter().zip(&row).filter_map(|(state, &v)| state.object(v)).collect();
            let Some(first) = objects.first() else {
                matching.leaves.push((cell, row));
                continue;
            };
            if matching.objects.contains(&row) {
                continue;
            }
            let shape = |index: usize| {
                let object = objects[index];
                (self.function[object.site].op, object.fields.len(), object.locks)
            };
            let is_alike = objects.len() == row.len() && (1..objects.len()).all(|index| shape(index) == shape(0));
            let is_taken = matching.objects.iter().any(|other| other.iter().zip(&row).any(|(a, b)| a == b));
            if !is_alike || is_taken || is_banned(first.site) {
                return Err(row);
            }
            for index in (0..first.fields.len()).rev() {
                let fields = objects.iter().map(|object| object.fields[index]).collect();
                pending.push((Cell::Field(matching.objects.len(), index), fields));
            }
            matching.objects.push(row);
        }
        Ok(matching)
    }
}
