"""Scripts that make files of the project again. Run each from tests/, as a module."""
