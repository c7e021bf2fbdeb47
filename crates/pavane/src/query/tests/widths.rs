//! Sizes whose products pass 2³², which matter where `usize` has 32 bits, as in a browser.

use crate::count::frontier::order;
use crate::matrix::{Entry, Matrix, Role};
use crate::run::{Control, Method};

#[test]
fn an_option_may_have_more_pairs_than_32_bits_can_count() {
    const ITEMS: u32 = 1 << 16;
    let mut matrix = Matrix::new(vec![Role::ONCE; ITEMS as usize]);
    matrix.push_option((0..ITEMS).map(Entry::plain));
    let control = Control::default();
    let order = order::arrange(&matrix, &mut control.meter(Method::Frontier));
    assert_eq!(order, Ok(vec![0]));
}
