//! What operations compute, and which ones are refused.

mod expressions;
mod operations;
