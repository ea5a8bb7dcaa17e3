//! Finds the flows that reach themselves. It never recurses, so a chain of any length is safe.

/// The vertices that lie on a cycle, in order (Kosaraju's algorithm).
pub(super) fn members(vertices: usize, arcs: &[(usize, usize)]) -> Vec<usize> {
    let (mut forward, mut backward) = (vec![Vec::new(); vertices], vec![Vec::new(); vertices]);
    for &(from, to) in arcs {
        forward[from].push(to);
        backward[to].push(from);
    }
    let mut visited = vec![false; vertices];
    let finished: Vec<usize> =
        arcs.iter().flat_map(|&(start, _)| post_order(&forward, start, &mut visited)).collect();

    visited.fill(false);
    let mut members = Vec::new();
    for &start in finished.iter().rev() {
        let component = post_order(&backward, start, &mut visited);
        if component.len() > 1 || forward[start].contains(&start) {
            members.extend(component);
        }
    }
    members.sort_unstable();
    members
}

/// The unvisited vertices that `start` reaches, each after all that it leads to.
fn post_order(successors: &[Vec<usize>], start: usize, visited: &mut [bool]) -> Vec<usize> {
    let (mut order, mut stack) = (Vec::new(), Vec::new());
    if !std::mem::replace(&mut visited[start], true) {
        stack.push((start, successors[start].iter()));
    }
    while let Some((vertex, remaining)) = stack.last_mut() {
        match remaining.find(|&&next| !std::mem::replace(&mut visited[next], true)) {
            Some(&next) => stack.push((next, successors[next].iter())),
            None => {
                order.push(*vertex);
                stack.pop();
            }
        }
    }
    order
}
