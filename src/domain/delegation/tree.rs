//! The order in which a run's delegations are drawn.

use std::collections::{HashMap, HashSet};

use uuid::Uuid;

/// Each item with its depth, and followed by its descendants. `link` gives an item's id and its
/// parent's. One whose parent is not among them stands at the top. Siblings keep their order.
pub fn in_tree_order<T>(
    items: &[T],
    link: impl Fn(&T) -> (Uuid, Option<Uuid>),
) -> Vec<(usize, &T)> {
    let present: HashSet<_> = items.iter().map(|item| link(item).0).collect();
    let mut children = HashMap::<_, Vec<_>>::new();
    for item in items.iter().rev() {
        let parent = link(item).1.filter(|parent| present.contains(parent));
        children.entry(parent).or_default().push(item);
    }
    let mut below = |parent, depth| {
        children.remove(&parent).into_iter().flatten().map(move |child| (depth, child))
    };
    let (mut waiting, mut ordered) = (Vec::from_iter(below(None, 0)), Vec::new());
    while let Some((depth, item)) = waiting.pop() {
        ordered.push((depth, item));
        waiting.extend(below(Some(link(item).0), depth + 1));
    }
    ordered
}
