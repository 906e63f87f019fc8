/// Quick, since playouts draw on it at every move. Nothing here needs to be unguessable.
pub type Rng = rand::rngs::Xoshiro256PlusPlus;
