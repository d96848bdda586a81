"""The `bowers` command, written on the public interface alone."""
