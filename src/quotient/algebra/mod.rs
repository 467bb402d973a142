//! The structure of a quotient as a monoid.
