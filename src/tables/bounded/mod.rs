//! Published figures.

use super::Recipe;

pub(super) const RECIPES: &[Recipe] = &[];
