"""The built-in variants, one a file, written on the public interface alone."""
