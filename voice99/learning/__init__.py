"""The kids game's levels and dealer, and the tutorial's lessons."""
