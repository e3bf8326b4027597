"""The functions and classes that programs call. `pipeline` exports their names."""
